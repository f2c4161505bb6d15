import { GraduationCap, RotateCcw } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { go } from "../../app/router";
import { Button, Field, Select } from "../../ui";
import { kept } from "../memory";
import { EXAMPLES, exampleId, exampleOptions, faultLines, repaired } from "../programs/examples";
import type { ExampleId } from "../programs/examples";
import { MakeExercise } from "../teaching/make-exercise";
import { Bench } from "./bench";
import { BenchView } from "./bench-view";

const benches = new Map<ExampleId, Bench>();
const lastOpened = kept("program", "middle");

function benchFor(id: ExampleId): Bench {
  const example = EXAMPLES[id];
  const bench =
    benches.get(id) ??
    new Bench(`playground/${id}`, {
      ...example,
      faults: faultLines(example),
      correct: repaired(example),
    });
  benches.set(id, bench);
  return bench;
}

export function Playground({ name }: { name?: string }) {
  const id = exampleId(name) ?? exampleId(lastOpened.peek()) ?? "middle";
  useEffect(() => void (lastOpened.value = id), [id]);
  const bench = benchFor(id);
  const [makingExercise, setMakingExercise] = useState(false);
  return (
    <div class="classroom-playground">
      <div class="row">
        <Select
          label="Program"
          value={id}
          options={exampleOptions}
          onChange={(to) => go(`classroom/playground/${to}`)}
        />
        <span class="muted grow truncate classroom-about">{EXAMPLES[id].about} Edit anything.</span>
        <Field label="Seed">
          <input
            class="classroom-seed"
            type="number"
            min={0}
            title="Decides the generated inputs and the mutants"
            defaultValue={String(bench.seed.peek())}
            onInput={(event) => (bench.seed.value = event.currentTarget.valueAsNumber >>> 0)}
          />
        </Field>
        <Button
          icon={RotateCcw}
          disabled={!bench.isEdited}
          title="Back to the original text. Undo in an editor brings yours back."
          onClick={() => bench.load(bench.start, bench.start.tests)}
        >
          Reset
        </Button>
        <Button icon={GraduationCap} onClick={() => setMakingExercise(true)}>
          Make an exercise
        </Button>
      </div>
      <BenchView key={id} bench={bench} />
      {makingExercise && <MakeExercise bench={bench} onClose={() => setMakingExercise(false)} />}
    </div>
  );
}
