import type { Store } from "../app/store";

export const TESTS = {
  one: "test",
  act: "Run",
  result: "outcome",
  failed: "Failed",
  passed: "Passed",
};

export const GROUPS = {
  one: "group",
  act: "Check",
  result: "verdict",
  failed: "Violated",
  passed: "Satisfied",
};

/** The words for whichever is being ranked. */
export function wordsOf(store: Store): typeof TESTS {
  return store.summary.value?.oracle === "groups" ? GROUPS : TESTS;
}
