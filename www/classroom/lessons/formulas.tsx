import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import { formatScore } from "../../ui";
import { inspect, lineIn, linesAtRank, runInputs, type Observed } from "../observe";
import { FormulaSwitch } from "../parts/formula-switch";
import { SpectrumTable, Working } from "../parts/spectrum-table";
import { nameLines } from "../parts/words";
import { EXAMPLES } from "../programs/examples";
import { draft } from "./progress";
import { Layout, Loading, Predict, TextAnswer, Try, useRevealed } from "./steps";
import { lineWith, MIDDLE_INPUTS, postageWith, subject, type Subject } from "./variants";

const POSTAGE = postageWith("price -= 50", "price = 250");
const MIDDLE = subject(EXAMPLES.middle);
const [FAULT = 0] = POSTAGE.faults;
/** The customs line, which only one test runs. */
const RIVAL = lineWith(POSTAGE.program, "+= 150");
const INPUTS = [
  [1, false, false, false],
  [6, false, false, false],
  [2, false, true, false],
  [1, true, false, false],
  [1, false, false, true],
  [4, false, false, true],
  [1, false, true, true],
  [7, true, false, true],
];

const rank = (run: Observed, formula: string) => inspect(run, { formula, groups: false });

async function firstPlace(run: Observed, formula: string, { faults }: Subject) {
  const first = linesAtRank(await rank(run, formula), 1);
  return { right: first.join() === faults.join(), words: `${nameLines(first)} first` };
}

export function FormulasLesson() {
  const [formula, setFormula] = useState("tarantula");
  const [selected, select] = useState(FAULT);
  const revealed = useRevealed();
  const text = draft("formulas");
  const { data, error } = useAsync(async () => {
    const run = await runInputs(POSTAGE, INPUTS);
    return { run, tarantula: await rank(run, "tarantula"), ochiai: await rank(run, "ochiai") };
  }, []);
  const { data: shown } = useAsync(() => data && rank(data.run, formula), [data, formula]);
  if (!data || !shown) return <Loading error={error} />;

  const { run, tarantula, ochiai } = data;
  const [rival, fault] = [lineIn(tarantula, RIVAL), lineIn(tarantula, FAULT)];

  const check = async () => {
    const here = await firstPlace(run, text.value, POSTAGE);
    setFormula(text.value);
    const there = await firstPlace(await runInputs(MIDDLE, MIDDLE_INPUTS), text.value, MIDDLE);
    return {
      right: here.right && there.right,
      text:
        `Here your formula puts ${here.words}, and the fault is on line ${FAULT}. ` +
        `In lesson 1 it puts ${there.words}, and the fault is on ${nameLines(MIDDLE.faults)}.`,
    };
  };

  return (
    <Layout
      figure={
        <>
          {revealed && <FormulaSwitch value={formula} onChange={setFormula} />}
          {revealed && <Working inspection={shown} line={selected} />}
          <SpectrumTable
            inspection={shown}
            program={POSTAGE.program}
            unscored={!revealed}
            faults={revealed ? POSTAGE.faults : []}
            selected={revealed ? selected : undefined}
            onSelect={revealed ? select : undefined}
          />
        </>
      }
    >
      <p>
        Every formula sees only four numbers for a line: the failing and passing tests that run it (
        <code>ef</code>, <code>ep</code>) and those that do not (<code>nf</code>, <code>np</code>).
        Dozens have been published, and they can disagree.
      </p>
      <p>
        Tarantula, one of the first, asks: of the evidence about this line, how much comes from
        failing tests? With <code>F</code> failing and <code>P</code> passing tests in all, it is{" "}
        <code>{tarantula.expression}</code>.
      </p>
      <Predict
        question={`Line ${RIVAL} is run by ${rival.ef} failing and ${rival.ep} passing tests. Line ${FAULT} is run by ${fault.ef} failing and ${fault.ep} passing. Which does Tarantula put first?`}
        options={[`Line ${RIVAL}`, `Line ${FAULT}`]}
        answer={`Line ${linesAtRank(tarantula, 1).join()}`}
      >
        <p>
          Tarantula gives its top score to any line that no passing test runs, even one that
          explains only {rival.ef} of {rival.ef + rival.nf} failures. Ochiai also rewards explaining
          them all: it gives line {FAULT}, the real fault,{" "}
          {formatScore(lineIn(ochiai, FAULT).score)} and line {RIVAL} only{" "}
          {formatScore(lineIn(ochiai, RIVAL).score)}. Switch between the formulas above the table.
        </p>
      </Predict>
      <Try
        task={
          <>
            Write a formula of your own that puts the faulty line first, alone, both here and in
            lesson 1. Use <code>ef</code>, <code>ep</code>, <code>nf</code>, <code>np</code>,{" "}
            <code>F</code>, <code>P</code>, numbers, brackets, <code>+ - * /</code> and{" "}
            <code>sqrt</code>.
          </>
        }
        hint="Reward ef, and take something off for ep. How much can you take off before a line with one failure overtakes?"
        answer={text.value}
        check={check}
      >
        <TextAnswer label="Your formula" text={text} placeholder="ef" />
      </Try>
    </Layout>
  );
}
