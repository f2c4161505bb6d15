import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import { plural, Segmented } from "../../ui";
import { failuresIn, inspect, lineIn, linesAtRank, OCHIAI, run } from "../observe";
import { Editor } from "../parts/editor";
import { SpectrumTable } from "../parts/spectrum-table";
import { nameLines } from "../parts/words";
import { EXAMPLES } from "../programs/examples";
import { draft } from "./progress";
import { Layout, Loading, Predict, Try, useRevealed } from "./steps";
import { subject } from "./variants";

const POSTAGE = subject(EXAMPLES.postage);
const [COMMON = 0, RARE = 0] = POSTAGE.faults;
const WRITTEN_TESTS = POSTAGE.tests.slice(0, POSTAGE.tests.indexOf("relation("));
const RANKERS = [
  { value: "op2", label: "Op2" },
  { value: "ochiai", label: "Ochiai" },
  { value: "flitsr", label: "FLITSR" },
];

async function observe(program: string) {
  return { program, tests: await run({ program, tests: WRITTEN_TESTS }) };
}

export function SeveralFaultsLesson() {
  const { data: start, error } = useAsync(async () => {
    const seen = await observe(POSTAGE.program);
    return { ...seen, op2: await inspect(seen.tests, { formula: "op2", groups: false }) };
  }, []);
  const [tried, setTried] = useState<Awaited<ReturnType<typeof observe>>>();
  const [formula, setFormula] = useState("op2");
  const current = tried ?? start;
  const { data: shown } = useAsync(
    () => current && inspect(current.tests, { formula, groups: false }),
    [current, formula],
  );
  const revealed = useRevealed();
  const text = draft("several-faults", POSTAGE.program);
  if (!start || !current || !shown) return <Loading error={error} />;

  const [common, rare] = [lineIn(start.op2, COMMON), lineIn(start.op2, RARE)];
  const behindEverything = rare.rank > lineIn(start.op2, 5).rank;

  const check = async () => {
    const seen = await observe(text.value);
    setTried(seen);
    if (failuresIn(seen.tests) > 0) {
      const first = linesAtRank(await inspect(seen.tests, OCHIAI), 1);
      return {
        right: false,
        text: `Failing tests: ${failuresIn(seen.tests)}. The table shows your program, and Ochiai now points at ${nameLines(first)}.`,
      };
    }
    const code = { program: text.value, tests: WRITTEN_TESTS };
    const pool = await run(code, { kind: "pool", seed: 1, unit: "tests", count: 60 });
    const wrong = pool.tests.find(({ outcome }) => outcome === "failed");
    return wrong
      ? { right: false, text: `The table's tests pass, but ${wrong.name} ${wrong.message}.` }
      : { right: true, text: `All pass, and so do ${plural(pool.tests.length, "random input")}.` };
  };

  return (
    <Layout
      figure={
        <>
          {revealed && (
            <Segmented label="Ranker" value={formula} options={RANKERS} onChange={setFormula} />
          )}
          <SpectrumTable
            inspection={shown}
            program={current.program}
            unscored={!revealed}
            faults={tried ? [] : POSTAGE.faults}
          />
        </>
      }
    >
      <p>
        This program has two faults. Line {COMMON} causes {common.ef} failures and line {RARE}{" "}
        causes {rare.ef}. No passing test runs either.
      </p>
      <p>
        With a single fault, every failing test must run it. Op2 builds on that: it sorts by{" "}
        <code>ef</code>, and uses <code>ep</code> only to break ties.
      </p>
      <Predict
        question={`Every test runs line 5. Where does Op2 put the faulty line ${RARE}?`}
        options={["Ahead of line 5", "Behind line 5"]}
        answer={behindEverything ? "Behind line 5" : "Ahead of line 5"}
      >
        <p>
          Line {RARE} has rank {rare.rank} of {start.op2.lines.length}. With several faults no line
          need explain every failure, and a formula that demands it prefers the lines that always
          run.
        </p>
        <p>
          FLITSR works as you would: take the top line, set aside the failures that it explains, and
          rank again for the rest. Switch to it above the table, and watch both faults rise.
        </p>
      </Predict>
      <Try
        task="Repair the program, so that it does what its comment says. Fix one line and check, to see the ranking move to the other fault."
        hint="The comment says what express and customs should add."
        answer={text.value}
        check={check}
      >
        <div class="classroom-framed">
          <Editor label="Your repair" value={text.value} onChange={(now) => (text.value = now)} />
        </div>
      </Try>
    </Layout>
  );
}
