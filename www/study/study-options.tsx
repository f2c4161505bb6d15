import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync } from "../app/context";
import { engine } from "../engine/engine";
import type { Oracle, Ties } from "../generated/suspectra.js";
import { FormulaDialog } from "../ranking/formula-dialog";
import { LEVELS } from "../ranking/level-switch";
import { TechniqueSelect, TechniqueTitle } from "../ranking/techniques";
import { Field, IconButton, Select, type Option } from "../ui";
import { changeOptions, options } from "./run";

const TIES: Option<Ties | undefined>[] = [
  { value: undefined, label: "As the study does" },
  { value: "expected", label: "Random order" },
  { value: "best", label: "Best case" },
  { value: "worst", label: "Worst case" },
  { value: "source", label: "Source order" },
];

const ORACLES: Option<Oracle | undefined>[] = [
  { value: undefined, label: "Groups, if any" },
  { value: "tests", label: "Tests" },
];

export function StudyOptionsForm() {
  const { data: kinds = [] } = useAsync(() => engine.core.studies(), []);
  const { study = kinds[0]?.name, ties, level = "line", oracle, seed = 0 } = options.value;
  return (
    <>
      <div class="row study-options">
        <Select
          label="Study"
          stacked
          value={study}
          options={kinds.map((kind) => ({ value: kind.name, label: kind.title }))}
          onChange={(study) => changeOptions({ study })}
        />
        <Select
          label="Ties"
          stacked
          value={ties}
          options={TIES}
          onChange={(ties) => changeOptions({ ties })}
        />
        <Select
          label="Level"
          stacked
          value={level}
          options={LEVELS}
          onChange={(level) => changeOptions({ level })}
        />
        <Select
          label="Oracle"
          stacked
          value={oracle}
          options={ORACLES}
          onChange={(oracle) => changeOptions({ oracle })}
        />
        <Field label="Seed" stacked>
          <input
            type="number"
            min={0}
            value={seed}
            onChange={(event) => changeOptions({ seed: event.currentTarget.valueAsNumber >>> 0 })}
          />
        </Field>
      </div>
      <p class="muted small">{kinds.find((kind) => kind.name === study)?.about}</p>
      <Techniques />
    </>
  );
}

function Techniques() {
  const [editing, setEditing] = useState(false);
  const { formulas = [] } = options.value;
  const without = (formula: string) => formulas.filter((other) => other !== formula);
  const add = (formula: string) => changeOptions({ formulas: [...without(formula), formula] });
  return (
    <div class="row" role="group" aria-label="Techniques">
      <TechniqueSelect label="Add a technique" onChoose={add} onWriteOwn={() => setEditing(true)} />
      {formulas.length === 0 && (
        <span class="muted small">With none added, the study picks its own.</span>
      )}
      {formulas.map((formula) => (
        <span key={formula} class="study-technique">
          <span class="truncate">
            <TechniqueTitle formula={formula} />
          </span>
          <IconButton
            icon={X}
            label={`Remove ${formula}`}
            onClick={() => changeOptions({ formulas: without(formula) })}
          />
        </span>
      ))}
      {editing && (
        <FormulaDialog formula="ochiai" onChoose={add} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}
