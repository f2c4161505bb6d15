import { FilePlus, GraduationCap, RotateCcw, Trash2, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { go } from "../../app/router";
import { ask, attempt, Button, Field, IconButton, Select } from "../../ui";
import { kept } from "../memory";
import { EXAMPLES, exampleId, exampleOptions, faultLines, repaired } from "../programs/examples";
import { MakeExercise } from "../teaching/make-exercise";
import { Bench } from "./bench";
import { BenchView } from "./bench-view";
import {
  addProgram,
  ownPrograms,
  removeProgram,
  renameProgram,
  STARTER,
  type OwnProgram,
} from "./own-programs";

const benches = new Map<string, Bench>();
const lastOpened = kept("program", "middle");

const open = (id: string) => go(`classroom/playground/${id}`);

function startOf(id: string) {
  const known = exampleId(id);
  if (!known) return { ...STARTER, faults: [] };
  return {
    ...EXAMPLES[known],
    faults: faultLines(EXAMPLES[known]),
    correct: repaired(EXAMPLES[known]),
  };
}

function benchFor(id: string): Bench {
  const bench = benches.get(id) ?? new Bench(`playground/${id}`, startOf(id));
  benches.set(id, bench);
  return bench;
}

async function reset(bench: Bench): Promise<void> {
  const answer = await ask({
    title: "Go back to the original text?",
    text: "You can keep your version as a program of your own.",
    answers: [
      { value: "reset", label: "Just reset" },
      { value: "keep", label: "Keep a copy and reset", kind: "primary" },
    ],
  });
  if (answer === "keep") benchFor(addProgram("My program")).edit(bench.code.value);
  if (answer) bench.load(bench.start, bench.start.tests);
}

async function remove({ id, name }: OwnProgram): Promise<void> {
  const answers = [{ value: true, label: "Delete", kind: "danger" as const }];
  if (
    !(await ask({
      title: `Delete “${name}”?`,
      text: "Its program and tests go for good.",
      answers,
    }))
  )
    return;
  const { code, origin, replaced, start } = benchFor(id);
  // A value that is back at its start leaves the storage.
  [code.value, origin.value, replaced.value] = [
    { program: start.program, tests: start.tests },
    start,
    null,
  ];
  removeProgram(id);
  open("middle");
}

function OwnControls({ program }: { program: OwnProgram }) {
  return (
    <span class="row grow">
      <Field label="Name">
        <input
          maxLength={60}
          value={program.name}
          onInput={(event) => renameProgram(program.id, event.currentTarget.value)}
        />
      </Field>
      <IconButton
        icon={Trash2}
        label="Delete this program"
        onClick={() => attempt(() => remove(program))}
      />
    </span>
  );
}

export function Playground({ name }: { name?: string }) {
  const mine = ownPrograms.value.map(({ id, name }) => ({ value: id, label: name || "No name" }));
  const options = [...mine, ...exampleOptions];
  const id =
    [name, lastOpened.peek()].find((it) => options.some(({ value }) => value === it)) ?? "middle";
  useEffect(() => void (lastOpened.value = id), [id]);
  const [bench, example] = [benchFor(id), exampleId(id)];
  const own = ownPrograms.value.find((it) => it.id === id);
  const [makingExercise, setMakingExercise] = useState(false);
  return (
    <div class="classroom-playground">
      <div class="row">
        <Select label="Program" value={id} options={options} onChange={open} />
        <Button icon={FilePlus} onClick={() => open(addProgram("My program"))}>
          New program
        </Button>
        {own && <OwnControls program={own} />}
        {example && (
          <span class="muted grow truncate classroom-about">
            {EXAMPLES[example].about} Edit anything.
          </span>
        )}
        {bench.replaced.value && (
          <Button icon={Undo2} once onClick={() => bench.bringBack()}>
            Bring my text back
          </Button>
        )}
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
        {example && (
          <Button
            icon={RotateCcw}
            disabled={!bench.isEdited}
            onClick={() => attempt(() => reset(bench))}
          >
            Reset
          </Button>
        )}
        <Button icon={GraduationCap} onClick={() => setMakingExercise(true)}>
          Make an exercise
        </Button>
      </div>
      <BenchView key={id} bench={bench} />
      {makingExercise && <MakeExercise bench={bench} onClose={() => setMakingExercise(false)} />}
    </div>
  );
}
