import { useId, useState } from "preact/hooks";
import { useAsync } from "../app/context";
import { engine } from "../engine/engine";
import type { FormulaError } from "../generated/suspectra.js";
import { attempt, Button, Dialog, Field, Select } from "../ui";
import { useTechniques } from "./techniques";

const SYMBOLS = {
  "ef, ep": "failing and passing tests that run the line",
  "nf, np": "failing and passing tests that do not",
  "F, P": "all failing and all passing tests",
  "+ - * / ^": "0 / 0 is 0, and more than 0 over 0 ranks first",
  "sqrt abs ln exp": "functions of one number",
  "min max if": "as in if(nf > 0, 0, ef)",
};

interface FormulaDialogProps {
  /** The `formula` setting to start from. */
  formula: string;
  onChoose: (formula: string) => void;
  onClose: () => void;
}

/** Edits a formula and its refinement. */
export function FormulaDialog({ formula, onChoose, onClose }: FormulaDialogProps) {
  const { formulas, refinements } = useTechniques();
  const [edits, setEdits] = useState<{ text?: string; refinement?: string }>({});
  const id = useId();

  const [head = "", tail] = formula.split(":");
  const refined = refinements.find((it) => it.name === head)?.name;
  const base = tail ?? (refined || head === "auto" ? "ochiai" : head);
  const text = edits.text ?? formulas.find((it) => it.name === base)?.definition ?? base;
  const refinement = edits.refinement ?? refined ?? "";
  const name = formulas.find((it) => it.definition === text.trim())?.name ?? text.trim();
  const setting = refinement ? `${refinement}:${name}` : name;
  const { data: mistake } = useAsync(() => engine.core.checkFormula(setting), [setting]);

  const submit = (event: Event) => {
    event.preventDefault();
    // The check on show may be of the text before the last key.
    attempt(async () => {
      if (await engine.core.checkFormula(setting)) return;
      onChoose(setting);
      onClose();
    });
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button kind="primary" type="submit" form={id} disabled={!!mistake}>
        Use this formula
      </Button>
    </>
  );
  return (
    <Dialog title="Your own formula" onClose={onClose} actions={actions}>
      <form id={id} class="stack formula-form" onSubmit={submit}>
        <Field label="Score of a line" stacked>
          <input
            value={text}
            autofocus
            spellcheck={false}
            autocapitalize="off"
            aria-invalid={!!mistake}
            aria-describedby={`${id}-check`}
            onInput={(event) => setEdits({ ...edits, text: event.currentTarget.value })}
          />
        </Field>
        <div id={`${id}-check`} class="formula-check" role="status">
          {mistake ? (
            <FormulaMistake mistake={mistake} />
          ) : (
            <span class="muted small">Lines with higher scores are read first.</span>
          )}
        </div>
        <dl class="formula-symbols small">
          {Object.entries(SYMBOLS).map(([symbols, meaning]) => (
            <>
              <dt class="mono">{symbols}</dt>
              <dd class="muted">{meaning}</dd>
            </>
          ))}
        </dl>
        <Select
          label="Refinement"
          stacked
          value={refinement}
          options={[
            { value: "", label: "None" },
            ...refinements.map((it) => ({ value: it.name, label: it.title })),
          ]}
          onChange={(chosen) => setEdits({ ...edits, refinement: chosen })}
        />
        <p class="muted small">{refinements.find((it) => it.name === refinement)?.about}</p>
      </form>
    </Dialog>
  );
}

/** A formula with the place of its mistake marked, and what is wrong there. */
function FormulaMistake({ mistake }: { mistake: FormulaError }) {
  return (
    <div class="formula-mistake">
      <code>
        {mistake.before}
        <mark>{mistake.at || " "}</mark>
        {mistake.after}
      </code>
      <p class="small">{mistake.message}</p>
    </div>
  );
}
