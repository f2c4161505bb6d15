import type { Overview } from "./overview";

export const TESTS = {
  trial: "test",
  act: "run",
  result: "outcome",
  failed: "Failed",
  passed: "Passed",
  failing: "failing",
  passing: "passing",
};

export type Words = typeof TESTS;

export const GROUPS: Words = {
  trial: "group",
  act: "check",
  result: "verdict",
  failed: "Violated",
  passed: "Satisfied",
  failing: "violated",
  passing: "satisfied",
};

/** The words for whichever is being ranked. */
export function vocabulary(overview: Overview | null): Words {
  return overview?.by_groups ? GROUPS : TESTS;
}
