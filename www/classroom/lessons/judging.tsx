import { useAsync } from "../../app/context";
import type { Report } from "../../generated/suspectra.js";
import { inspect, lineIn, linesAtRank, OCHIAI, runInputs } from "../observe";
import { SpectrumTable } from "../parts/spectrum-table";
import { brief, listOf } from "../parts/words";
import { EXAMPLES, repaired } from "../programs/examples";
import type { Plan } from "../research/experiment";
import { ExperimentProgress, ExperimentResult, useExperiment } from "../research/experiment-view";
import { draft } from "./progress";
import { Layout, Loading, Predict, TextAnswer, Try, useRevealed } from "./steps";
import { postageWith } from "./variants";

const PLAN: Plan = {
  title: "triangle",
  language: EXAMPLES.triangle.language,
  program: repaired(EXAMPLES.triangle),
  tests: EXAMPLES.triangle.tests,
  seed: 1,
  study: "compare",
  formulas: ["tarantula", "ochiai", "wong1"],
};

const MUTANT = postageWith("kilos - 2", "kilos / 2");
const [FAULT = 0] = MUTANT.faults;
const INPUTS = [
  [1, false, false, false],
  [2, true, true, false],
  [4, false, true, false],
  [4, false, false, false],
  [1, false, false, true],
  [8, true, false, false],
  [6, true, false, true],
];
/** Rounding to a whole percent is close enough. */
const TOLERANCE = 0.51;

/** Each technique's mean EXAM from the study's summary, best first. */
function standings({ tables }: Report) {
  const { columns = [], rows = [] } = tables.find(({ id }) => id === "summary") ?? {};
  const [name, exam] = [columns.indexOf("Technique"), columns.indexOf("EXAM")];
  return rows
    .map((row) => ({ name: row[name]?.text ?? "", exam: row[exam] }))
    .sort((a, b) => (a.exam?.value ?? 0) - (b.exam?.value ?? 0));
}

export function JudgingLesson() {
  const { progress = 0, outcome, error } = useExperiment(PLAN);
  const { data: one, error: refusal } = useAsync(
    async () => inspect(await runInputs(MUTANT, INPUTS), OCHIAI, MUTANT),
    [],
  );
  const revealed = useRevealed();
  const text = draft("judging");
  if (error || !one?.effort) return <Loading error={error ?? refusal} />;
  if (!outcome) {
    return (
      <div class="row">
        <span class="muted">Running the mutants…</span>
        <ExperimentProgress share={progress} />
      </div>
    );
  }

  const { lines_read, exam } = one.effort;
  const results = standings(outcome.report);
  const { rank } = lineIn(one, FAULT);
  const tied = linesAtRank(one, rank).length;

  const check = () => {
    const percent = Number(text.value.replace("%", "").replace(",", "."));
    if (Number.isNaN(percent)) throw new Error("Write a percentage, such as 40.");
    return Promise.resolve(
      Math.abs(percent - exam * 100) <= TOLERANCE
        ? {
            right: true,
            text: `You read the ${rank - 1} ahead, then (${tied} + 1) / 2 of the tie: ${brief(lines_read)} of ${one.lines.length} lines, or ${brief(exam * 100)}%.`,
          }
        : {
            right: false,
            text: `${brief(percent)}% would be ${brief((percent * one.lines.length) / 100)} of the ${one.lines.length} ranked lines. Count the lines ahead of the fault, and those tied with it.`,
          },
    );
  };

  return (
    <>
      <Layout
        figure={<SpectrumTable inspection={one} program={MUTANT.program} faults={MUTANT.faults} />}
      >
        <p>
          To judge a technique, take a fault that you know, and read down the ranking until you meet
          it. The share of the program that you read is the <dfn>EXAM</dfn> score. Lower is better.
        </p>
        <p>
          One fault proves little, so researchers make many. A <dfn>mutant</dfn> is a correct
          program with one small change, such as <code>/</code> for <code>-</code> on line {FAULT}{" "}
          here.
        </p>
        <Predict
          question={`Your browser has just ranked ${outcome.judged} mutants of the triangle program with three formulas. Wong 1 is simply ef. Which has the lowest mean EXAM?`}
          options={results.map(({ name }) => name).sort()}
          answer={results[0]?.name ?? ""}
        >
          <p>
            {listOf(results.map(({ name, exam }) => `${name} has ${exam?.text}`))}. The whole
            experiment is at the foot of this page. Before you trust a gap, look at its interval
            there: if that includes 1, the gap may be chance.
          </p>
        </Predict>
        <Try
          task="Work out one point of such an experiment yourself. What is the EXAM score of the ranking in the table? Count only lines that have a rank, and read ties in random order."
          hint="Lines read = the lines ahead + (the lines in the fault's tie + 1) / 2. Divide by the number of ranked lines."
          answer={text.value}
          check={check}
        >
          <TextAnswer label="EXAM, in percent" text={text} />
        </Try>
      </Layout>
      {revealed && (
        <section class="card stack" aria-label="The experiment">
          <ExperimentResult outcome={outcome} />
        </section>
      )}
    </>
  );
}
