// The one undo. A step holds a whole earlier state, so no feature needs a way back of its own.
import { signal } from "@preact/signals";
import type { Journal } from "../engine/durable-session";
import type { Choices } from "../generated/suspectra.js";

export interface Step {
  /** What was done, such as "pricing.py:15 is marked as fine". */
  label: string;
  journal: Journal;
  choices: Choices;
  element: number | null;
  /** Steps in a row with the same name, such as keystrokes in one note, are undone together. */
  series?: string;
}

export type Direction = "undo" | "redo";

const MOST_STEPS = 200;

export class History {
  readonly undo = signal<Step[]>([]);
  readonly redo = signal<Step[]>([]);

  /** Records the state from before a change. */
  record(step: Step): void {
    const past = this.undo.peek();
    const last = past.at(-1);
    const continues = last && step.series !== undefined && last.series === step.series;
    this.undo.value = continues
      ? past.with(-1, { ...last, label: step.label })
      : [...past, step].slice(-MOST_STEPS);
    this.redo.value = [];
  }

  /** Notes that the last step in a direction was taken, and left `present` behind. */
  travelled(direction: Direction, present: Step): void {
    const back = direction === "undo" ? this.redo : this.undo;
    this[direction].value = this[direction].peek().slice(0, -1);
    back.value = [...back.peek(), present];
  }

  clear(): void {
    this.undo.value = [];
    this.redo.value = [];
  }
}
