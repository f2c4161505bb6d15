import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import type { Inspection } from "../../generated/suspectra.js";
import { formatScore } from "../../ui";
import { inspect, lineIn, linesAtRank, OCHIAI, runInputs } from "../observe";
import { SpectrumTable } from "../parts/spectrum-table";
import { brief, nameLines } from "../parts/words";
import { EXAMPLES } from "../programs/examples";
import { draft } from "./progress";
import { Layout, Loading, Predict, readInput, TextAnswer, Try, useRevealed } from "./steps";
import { subject } from "./variants";

const TRIANGLE = subject(EXAMPLES.triangle);
const [FAULT = 0] = TRIANGLE.faults;
const INPUTS = [
  [1, 2, 3],
  [5, 5, 5],
  [5, 8, 5],
  [7, 7, 2],
  [3, 4, 5],
  [6, 4, 5],
  [7, 8, 9],
];

const rank = async (inputs: unknown[][]) =>
  inspect(await runInputs(TRIANGLE, inputs), OCHIAI, TRIANGLE);

export function TiesLesson() {
  const { data: start, error } = useAsync(() => rank(INPUTS), []);
  const [tried, setTried] = useState<Inspection>();
  const revealed = useRevealed();
  const text = draft("ties");
  if (!start) return <Loading error={error} />;

  const tie = linesAtRank(start, 1);

  const check = async () => {
    const input = readInput(text.value, [3, 4, 5]);
    const [test] = (await runInputs(TRIANGLE, [input])).tests;
    const after = await rank([...INPUTS, input]);
    setTried(after);
    if (!test?.covered.includes(FAULT)) {
      return { right: false, text: `That test ${test?.message} before it got to line ${FAULT}.` };
    }
    if (test.outcome === "failed") {
      return { right: false, text: `That test runs the fault and fails: it ${test.message}.` };
    }
    const [old, now] = [start, after].map((one) => formatScore(lineIn(one, FAULT).score));
    return {
      right: true,
      text: `It runs the fault and still ${test.message}, which is correct. The faulty line's score falls from ${old} to ${now}: each lucky test makes a fault look more innocent.`,
    };
  };

  return (
    <Layout
      figure={
        <SpectrumTable
          inspection={tried ?? start}
          program={TRIANGLE.program}
          faults={revealed ? TRIANGLE.faults : []}
        />
      }
    >
      <p>
        This program names the kind of triangle that three sides make. Look at {nameLines(tie)}:
        exactly the same tests run them. No formula can tell them apart, so they <dfn>tie</dfn>.
      </p>
      <Predict
        question={`One of these ${tie.length} lines is faulty. If you read them in random order, how many do you read on average, counting the faulty one?`}
        options={["1", "3", "3.5", "6"]}
        answer={brief(start.effort?.lines_read ?? 0)}
      >
        <p>
          The fault is as likely to come first as last, so you read ({tie.length} + 1) / 2 lines. A
          tool that says “the fault is ranked first” and hides the tie flatters itself. Only a test
          that runs some of the lines and not the others can break a tie, and lines that always run
          together tie for ever.
        </p>
        <p>
          The fault is on line {FAULT}: <code>short * 2</code> should be <code>short * short</code>.
        </p>
      </Predict>
      <Try
        task={
          <>
            Running a fault does not always cause a failure. Find a triangle that runs line {FAULT}{" "}
            and <dfn>passes by luck</dfn>. Papers call this coincidental correctness.
          </>
        }
        hint="The fault makes excess too small. For which triangles is it below zero anyway? Use three different sides."
        answer={text.value}
        check={check}
      >
        <TextAnswer label="Three sides" text={text} placeholder="3, 4, 5" />
      </Try>
    </Layout>
  );
}
