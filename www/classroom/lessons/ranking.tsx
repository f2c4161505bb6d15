import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import type { Inspection } from "../../generated/suspectra.js";
import { formatScore } from "../../ui";
import { inspect, lineIn, linesAtRank, OCHIAI, runInputs } from "../observe";
import { SpectrumTable, Working } from "../parts/spectrum-table";
import { EXAMPLES } from "../programs/examples";
import { draft } from "./progress";
import { Layout, Loading, Predict, readInput, TextAnswer, Try, useRevealed } from "./steps";
import { MIDDLE_INPUTS, subject } from "./variants";

const MIDDLE = subject(EXAMPLES.middle);

const rank = async (inputs: unknown[][]) => inspect(await runInputs(MIDDLE, inputs), OCHIAI);

export function RankingLesson() {
  const { data: start, error } = useAsync(() => rank(MIDDLE_INPUTS), []);
  const [tried, setTried] = useState<Inspection>();
  const [selected, select] = useState<number>();
  const revealed = useRevealed();
  const text = draft("ranking");
  if (!start) return <Loading error={error} />;

  const [first = 0] = linesAtRank(start, 1);
  const [second = 0] = linesAtRank(start, 2);
  const top = lineIn(start, first);
  const shown = tried ?? start;

  const check = async () => {
    const after = await rank([...MIDDLE_INPUTS, readInput(text.value, [3, 1, 2])]);
    setTried(after);
    if (after.trials.length === start.trials.length) {
      return { right: false, text: "The table has that test already. Write a new one." };
    }
    const change = (line: number) => {
      const [old, now] = [lineIn(start, line).score, lineIn(after, line).score];
      const to = old === now ? "stays at" : `goes from ${formatScore(old)} to`;
      return { by: now - old, words: `line ${line} ${to} ${formatScore(now)}` };
    };
    const [innocent, faulty] = [change(second), change(first)];
    return {
      right: innocent.by < 0 && faulty.by === 0,
      text: `Your test is the last column: ${innocent.words}, and ${faulty.words}.`,
    };
  };

  return (
    <Layout
      figure={
        <>
          <SpectrumTable
            inspection={shown}
            program={MIDDLE.program}
            unscored={!revealed}
            faults={revealed ? MIDDLE.faults : []}
            selected={revealed ? (selected ?? first) : undefined}
            onSelect={revealed ? select : undefined}
          />
          {revealed && <Working inspection={shown} line={selected ?? first} />}
        </>
      }
    >
      <p>
        This function should return the middle one of three numbers, but {top.ef + top.nf} of its{" "}
        {start.trials.length} tests fail. In the table, each column is a test, headed by its input
        and by ✓ or ✗. A dot means that the test ran that line. Such a table is called a{" "}
        <dfn>spectrum</dfn>.
      </p>
      <Predict
        question="Look at the dots, not at the code. Which line would you read first?"
        options={[0, 3, 6, 7, 10].map((nth) => `Line ${start.lines[nth]?.line}`)}
        answer={`Line ${first}`}
      >
        <p>
          A line is suspicious when failing tests run it and passing tests do not. So count both:{" "}
          <code>ef</code> is how many <b>f</b>ailing tests <b>e</b>xecute the line, and{" "}
          <code>ep</code> how many <b>p</b>assing ones. Line {first} has {top.ef} and {top.ep}.
        </p>
        <p>
          A formula, here Ochiai's, turns the counts into a score, and sorting by score gives the{" "}
          <dfn>ranking</dfn>. Click any line to see its arithmetic; <code>F</code> is the number of
          failing tests. The fault is indeed on line {first}, which should say{" "}
          <code>answer = a</code>.
        </p>
      </Predict>
      <Try
        task={`Line ${second} comes second, though it is correct. Write one more test that lowers its score and leaves the score of line ${first} alone.`}
        hint={`You need a passing test that reaches line ${second} and skips line ${first}: make a larger than both b and c.`}
        answer={text.value}
        check={check}
      >
        <TextAnswer label="a, b, c" text={text} placeholder="3, 1, 2" />
      </Try>
    </Layout>
  );
}
