import { Send } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import { engine } from "../../engine/engine";
import type { Exercise } from "../../generated/suspectra.js";
import { fingerprint } from "../../share/fingerprint";
import { Button, Empty, ErrorNotice, Field, Notice } from "../../ui";
import { nameLines } from "../parts/words";
import { BenchView } from "../playground/bench-view";
import { Attempt } from "./attempt";
import { openedExercise, read } from "./files";
import { HandIn } from "./hand-in";
import { LinePicker } from "./line-picker";
import { isRight } from "./marking";

/** By the exercise's content, so that opening it again finds the work done so far. */
const attempts = new Map<string, Attempt>();

function attemptAt(exercise: Exercise): Attempt {
  const key = `exercise/${fingerprint(JSON.stringify(exercise))}`;
  const attempt = attempts.get(key) ?? new Attempt(key, exercise);
  attempts.set(key, attempt);
  return attempt;
}

async function followLink(packed: string): Promise<Exercise> {
  const content = await read(await engine.core.unpackLink(packed));
  if (!("exercise" in content)) throw new Error("This link holds no exercise.");
  return (openedExercise.value = content.exercise);
}

export function ExercisePage({ packed }: { packed: string }) {
  const { data, error } = useAsync(() => (packed ? followLink(packed) : undefined), [packed]);
  const exercise = packed ? data : openedExercise.value;
  if (error) {
    return (
      <div class="page">
        <ErrorNotice error={error} />
      </div>
    );
  }
  if (exercise) return <Working key={exercise} attempt={attemptAt(exercise)} />;
  return packed ? null : <Empty title="No exercise is open">Drop its file on this page.</Empty>;
}

function Working({ attempt }: { attempt: Attempt }) {
  const { title, task, hidden } = attempt.exercise;
  const [answering, setAnswering] = useState(false);
  return (
    <div class="classroom-playground">
      <div class="row">
        <div class="classroom-brief">
          <h1 class="classroom-task">{title}</h1>
          <p class="classroom-task">{task}</p>
        </div>
        <Button kind="primary" icon={Send} onClick={() => setAnswering(true)}>
          Answer and hand in
        </Button>
      </div>
      <BenchView bench={attempt.bench} hidden={hidden} />
      {answering && <Answering attempt={attempt} onClose={() => setAnswering(false)} />}
    </div>
  );
}

function Answering({ attempt, onClose }: { attempt: Attempt; onClose: () => void }) {
  const { exercise, lines, explanation, work } = attempt;
  const [checked, setChecked] = useState<number[]>();
  const ready = lines.value.length > 0;
  const check = () => {
    attempt.record(`Checked ${nameLines(lines.value)}: ${isRight(work) ? "right" : "wrong"}`);
    setChecked(lines.value);
  };
  return (
    <HandIn
      exercise={work}
      ready={ready}
      onClose={onClose}
      actions={
        !exercise.hidden.includes("check") && (
          <Button disabled={!ready} onClick={check}>
            Check my answer
          </Button>
        )
      }
    >
      <LinePicker
        label="Which lines of the original program are faulty?"
        program={exercise.program}
        picked={lines.value}
        onChange={(picked) => (lines.value = picked)}
      />
      {checked === lines.value && (
        <Notice tone={isRight(work) ? "success" : "warning"}>
          {isRight(work) ? "Right." : "Not yet."}
        </Notice>
      )}
      <Field label="How did you know?" stacked>
        <textarea
          rows={2}
          value={explanation.value}
          onInput={(event) => (explanation.value = event.currentTarget.value)}
        />
      </Field>
    </HandIn>
  );
}
