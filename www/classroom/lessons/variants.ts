import { EXAMPLES, faultLines, repaired, type Example } from "../programs/examples";

/** A program, its tests, and the lines of its faults. */
export interface Subject {
  program: string;
  tests: string;
  faults: number[];
}

export const subject = (example: Example): Subject => ({ ...example, faults: faultLines(example) });

/** The postage program with one fault of a lesson's choosing, in place of its usual two. */
export function postageWith(right: string, wrong: string): Subject {
  const correct = repaired(EXAMPLES.postage);
  const line = correct.split("\n").findIndex((text) => text.includes(right)) + 1;
  return { tests: EXAMPLES.postage.tests, program: correct.replace(right, wrong), faults: [line] };
}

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
