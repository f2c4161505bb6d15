import { EXAMPLES, faultLines, repaired, type Example } from "../programs/examples";
import type { Code } from "../sandbox/protocol";

/** A program, its tests, and the lines of its faults. */
export interface Subject extends Code {
  faults: number[];
}

export const subject = (example: Example): Subject => ({ ...example, faults: faultLines(example) });

/** The postage program with one fault of a lesson's choosing, in place of its usual two. */
export function postageWith(right: string, wrong: string): Subject {
  const correct = repaired(EXAMPLES.postage);
  return {
    ...EXAMPLES.postage,
    program: correct.replace(right, wrong),
    faults: [lineWith(correct, right)],
  };
}

/** A line's number differs from one language to the other, and its text mostly does not. */
export const lineWith = (program: string, text: string): number =>
  program.split("\n").findIndex((line) => line.includes(text)) + 1;

/** The inputs of the first lesson, which the second returns to. */
export const MIDDLE_INPUTS = [
  [1, 2, 3],
  [5, 8, 2],
  [1, 9, 4],
  [2, 1, 3],
  [7, 3, 5],
  [4, 2, 4],
  [6, 4, 9],
];
