import type { Store } from "../app/store";

export const TESTS = {
  one: "test",
  act: "run",
  result: "outcome",
  failed: "Failed",
  passed: "Passed",
};

export const GROUPS = {
  one: "group",
  act: "check",
  result: "verdict",
  failed: "Violated",
  passed: "Satisfied",
};

export type Words = typeof TESTS;

/** The words for whichever is being ranked. */
export function wordsOf(store: Store): Words {
  return store.summary.value?.oracle === "groups" ? GROUPS : TESTS;
}
