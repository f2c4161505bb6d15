import { useAsync } from "../../app/context";
import { plural } from "../../ui";
import { failuresIn, inspect, linesAtRank, OCHIAI, run, sandbox } from "../observe";
import { SpectrumTable } from "../parts/spectrum-table";
import { nameLines } from "../parts/words";
import { EXAMPLES } from "../programs/examples";
import { bestOfEach, isCure, tryChanges } from "../research/changing";
import { ExperimentTable } from "../research/changing-view";
import { draft } from "./progress";
import { Layout, Loading, Predict, TextAnswer, Try, useRevealed } from "./steps";
import { subject } from "./variants";

const TRIANGLE = subject(EXAMPLES.triangle);
const [FAULT = 0] = TRIANGLE.faults;
const WRITTEN = {
  ...TRIANGLE,
  tests: TRIANGLE.tests.slice(0, TRIANGLE.tests.indexOf("relation(")),
};

async function prepare() {
  const seen = await run(WRITTEN);
  const start = await inspect(seen, OCHIAI);
  const tie = linesAtRank(start, 1);
  const experiments = await tryChanges(
    sandbox,
    { ...WRITTEN, run: seen, seed: 1, byGroups: false },
    tie,
  );
  return { start, tie, experiments };
}

async function judge(expression: string) {
  const program = TRIANGLE.program.replace("short * 2", () =>
    expression.replace(/^.*first\s*=|;\s*$/g, ""),
  );
  const failures = failuresIn(await run({ ...WRITTEN, program }));
  if (failures > 0) return { right: false, text: `Failing tests in the table: ${failures}.` };
  const pool = await run(
    { ...WRITTEN, program },
    { kind: "pool", seed: 1, unit: "tests", count: 300 },
  );
  const wrong = pool.tests.find(({ outcome }) => outcome === "failed");
  return wrong
    ? { right: false, text: `The table's tests pass, but ${wrong.name} ${wrong.message}.` }
    : { right: true, text: `All pass, and so do ${plural(pool.tests.length, "random input")}.` };
}

export function ExperimentsLesson() {
  const { data, error } = useAsync(prepare, []);
  const revealed = useRevealed();
  const text = draft("experiments");
  if (!data) return <Loading error={error} />;

  const { start, tie, experiments } = data;
  const cures = bestOfEach(experiments).filter(isCure);
  const options = ["None", "One", "Several"];
  return (
    <Layout
      figure={
        <>
          {revealed && (
            <div class="card">
              <ExperimentTable experiments={experiments} />
            </div>
          )}
          <SpectrumTable inspection={start} program={TRIANGLE.program} />
        </>
      }
    >
      <p>
        Back to the triangle, where {nameLines(tie)} tie. The first five always run together, so no
        test can ever split them. But a test is not the only thing that you can vary.
      </p>
      <p>
        An <dfn>experiment</dfn> changes the program instead: one operator or number on one suspect
        line. Then it runs the same tests again, and sees which failures go away.
      </p>
      <Predict
        question={`Your browser has just tried ${experiments.length} such changes on the tied lines. On how many of the lines did some change make every test pass?`}
        options={options}
        answer={options[Math.min(2, cures.length)] ?? ""}
      >
        <p>
          A change to a correct line adds a second mistake, which seldom cancels the first in every
          test. So {nameLines(cures.map(({ mutant }) => mutant.line))} stands out, and the tie is
          broken.
        </p>
        <p>
          That is a <dfn>lead</dfn>, not a fix. The change knows nothing of triangles: it only suits
          these {start.trials.length} tests.
        </p>
      </Predict>
      <Try
        task={`Write what line ${FAULT} should set first to. Try the experiment's own change, and see how it fares on new triangles.`}
        hint="Pythagoras compares the squares of the sides. Look at the next two lines."
        answer={text.value}
        check={() => judge(text.value)}
      >
        <TextAnswer label="first =" text={text} placeholder="short * 2" />
      </Try>
    </Layout>
  );
}
