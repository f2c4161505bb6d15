import type { Overview } from "../app/overview";

const TESTS = { trial: "test", failing: "failing", passing: "passing" };
const GROUPS = { trial: "group", failing: "violated", passing: "satisfied" };

/** What the ranking counts, and what its two outcomes are called. */
export function vocabulary(overview: Overview | null) {
  return overview?.by_groups ? GROUPS : TESTS;
}
