import type { ExerciseWork } from "../../generated/suspectra.js";

/** An answer is right when it names every faulty line and no other. */
export function isRight({ exercise: { faults }, lines }: ExerciseWork): boolean {
  return lines.length === faults.length && faults.every((line) => lines.includes(line));
}
