import { signal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { ExerciseWork } from "../../generated/suspectra.js";
import { attempt, Button, Dialog, Field, toast } from "../../ui";
import { progress } from "../lessons/progress";
import { save } from "./files";

const student = signal("");

interface HandInProps {
  exercise?: ExerciseWork;
  /** Whether there is enough to hand in. */
  ready?: boolean;
  onClose: () => void;
  /** More buttons, before the one that saves. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** Saves the student's answers, to the lessons and to an exercise, as a file for the teacher. */
export function HandIn({ exercise, ready = true, onClose, actions, children }: HandInProps) {
  const name = student.value.trim();
  const saveWork = async () => {
    const submission = {
      student: name,
      saved_at: new Date().toISOString(),
      lessons: progress.value,
      exercise,
    };
    await save(`${name} answers`, { submission });
    toast("Saved. Give the file to your teacher.", "success");
    onClose();
  };
  return (
    <Dialog
      title="Hand in your answers"
      onClose={onClose}
      actions={
        <>
          {actions}
          <Button
            kind="primary"
            icon={Download}
            disabled={!name || !ready}
            onClick={() => attempt(saveWork)}
          >
            Save the file
          </Button>
        </>
      }
    >
      <Field label="Your name" stacked>
        <input value={student.value} onInput={(e) => (student.value = e.currentTarget.value)} />
      </Field>
      {children}
      <p class="muted">
        The file holds your name and every answer that you gave in the lessons
        {exercise && ", with your code and the steps that you took in this exercise"}. Nothing is
        sent anywhere.
      </p>
    </Dialog>
  );
}
