import { useEffect, useState } from "preact/hooks";
import { StoreContext, useAsync, useQuery } from "../../app/context";
import { Store } from "../../app/store";
import type { Inspection } from "../../generated/suspectra.js";
import { plural } from "../../ui";
import {
  coverageJson,
  inspect,
  linesAtRank,
  OCHIAI,
  RUN_FILE,
  runInputs,
  sandbox,
} from "../observe";
import { asArguments } from "../language";
import { SpectrumTable } from "../parts/spectrum-table";
import { listOf, nameLines } from "../parts/words";
import { EXAMPLES } from "../programs/examples";
import { LeiLoop } from "../research/lei-loop";
import { LoopView } from "../research/loop-view";
import { draft } from "./progress";
import { Layout, Loading, Predict, readInput, TextAnswer, Try } from "./steps";
import { postageWith, subject } from "./variants";

const MIDDLE = subject(EXAMPLES.middle);
const FAILING = [2, 1, 3];
const CANDIDATES = [
  [6, 4, 9],
  [1, 2, 3],
  [7, 3, 5],
];

const POSTAGE = postageWith("price += 200", "price += 20");
const EVERYTHING = [7, true, true, true];
const BUDGET = 3;

async function prepare(store: Store) {
  const run = await runInputs(MIDDLE, [FAILING]);
  await store.replace((session) => session.loadText(RUN_FILE, coverageJson(run, MIDDLE)));
  await store.updateChoices(({ settings }) => void (settings.formula = "ochiai"));
  const options = [];
  for (const input of CANDIDATES) {
    const after = await inspect(await runInputs(MIDDLE, [FAILING, input]), OCHIAI);
    options.push({ label: input.join(", "), tied: linesAtRank(after, 1).length });
  }
  const start = await inspect(run, OCHIAI);
  const loop = new LeiLoop(store, sandbox, { ...MIDDLE, run, seed: 1 });
  const task = await inspect(await runInputs(POSTAGE, [EVERYTHING]), OCHIAI);
  return { options, loop, task, tied: linesAtRank(start, 1) };
}

export function FeedbackLesson() {
  const [store] = useState(() => new Store());
  useEffect(() => () => store.dispose(), []);
  const { data, error } = useAsync(() => prepare(store), []);
  const [chosen, setChosen] = useState<{ inputs: unknown[][]; inspection: Inspection }>();
  const text = draft("feedback");
  if (!data) return <Loading error={error} />;

  const { options, loop, task, tied } = data;
  const [best] = options.toSorted((a, b) => a.tied - b.tied);

  const check = async () => {
    const earlier = chosen?.inputs ?? [];
    const inputs = [...earlier, readInput(text.value, [1, true, false, false])];
    const inspection = await inspect(await runInputs(POSTAGE, [EVERYTHING, ...inputs]), OCHIAI);
    const first = linesAtRank(inspection, 1);
    const found = first.join() === POSTAGE.faults.join();
    const spent = inputs.length === BUDGET;
    setChosen({ inputs: found || spent ? [] : inputs, inspection });
    const words = `After ${plural(inputs.length, "test")}, ${nameLines(first)} ${first.length === 1 ? "is" : "are"} first.`;
    if (found) return { right: true, text: `${words} It has 20 for 200.` };
    if (spent) return { right: false, text: `${words} Your next test starts a new try.` };
    return { text: `${words} Choose the next one by looking at the table.` };
  };

  return (
    <StoreContext.Provider value={store}>
      <Layout
        figure={
          chosen ? (
            <SpectrumTable inspection={chosen.inspection} program={POSTAGE.program} />
          ) : (
            <LiveTable />
          )
        }
      >
        <p>
          Back to the middle of three numbers, now with only one test, which fails. All that it ran
          is equally suspicious: {nameLines(tied)} tie. More tests would help, but each takes time
          to write and to judge. So let the ranking choose them.
        </p>
        <Predict
          question="You may run one more test. Which input leaves the fewest lines tied at the top?"
          options={options.map(({ label }) => label)}
          answer={best?.label ?? ""}
        >
          <p>
            {listOf(options.map(({ label, tied }) => `(${label}) leaves ${tied}`))}. A test that
            takes the same path tells you nothing new. The best one runs <em>some</em> of the
            suspects and not the rest.
          </p>
          <p>
            Lei and others made a loop of this: generate tests that run the top line, rank again,
            and stop when the top of the ranking repeats. Step through it and watch the table.
          </p>
          <div class="stack" onClick={() => setChosen(undefined)}>
            <LoopView loop={loop} />
          </div>
        </Predict>
        <Try
          task={
            <>
              Now you choose. The postage program has a new fault, and{" "}
              <code>postage({asArguments(EVERYTHING)})</code> fails, having run every line. With at
              most {BUDGET} more tests, get the faulty line to the top, alone.
            </>
          }
          hint="Switch off about half of the features. If the test passes, the fault is among those that you switched off; if it fails, among the others."
          action="Run this test"
          answer={[...(chosen?.inputs ?? []).map((input) => input.join(", ")), text.value].join(
            "; ",
          )}
          check={check}
        >
          <TextAnswer
            label="kilos, abroad, express, member"
            text={text}
            placeholder={asArguments([1, true, false, false])}
            onFocus={() => setChosen(chosen ?? { inputs: [], inspection: task })}
          />
        </Try>
      </Layout>
    </StoreContext.Provider>
  );
}

function LiveTable() {
  const { data } = useQuery((session) => session.inspect());
  return data ? <SpectrumTable inspection={data} program={MIDDLE.program} /> : null;
}
