// Runs one piece of test code against a fresh copy of the program.
import { shorten, type Attempt, type Executed } from "../suite";
import { quietly } from "./console";
import { AssertionError } from "./declarations";
import { checkSteps, coveredLines, framesOf, keepOnly, problemFrom, resetProbes } from "./probes";
import { createTracker } from "./tracker";
import { code, load } from "./world";

/** Runs `body` under a new step budget. A failed assertion is a failure but not a problem. */
export function attempt<T>(body: () => T): Attempt<T> {
  try {
    resetProbes();
    const value = body();
    checkSteps();
    if (value instanceof Promise) throw new TypeError("The playground does not run async code.");
    return { value };
  } catch (error) {
    const problem = problemFrom(error);
    const frames = framesOf(error).map(({ text }) => text);
    const asserted = error instanceof AssertionError && problem.kind !== "limit";
    const message = asserted ? shorten(error.message) : problem.message;
    const trace = [message, ...frames].join("\n");
    return { failure: { message, trace, problem: asserted ? undefined : problem } };
  }
}

export function execute<T>(body: () => T): Executed<T> {
  const outcome = attempt(() => {
    quietly(() => load(code.probed));
    keepOnly(code.topLevel);
    return body();
  });
  const executed = { ...outcome, covered: coveredLines() };
  if (!code.slices) return executed;
  if (outcome.failure?.problem) return { ...executed, fallback: "the program did not return" };
  return { ...executed, ...quietly(() => slicesOf(body, executed.covered)) };
}

/** Slices come from a second run, so tracking can never change an outcome. */
function slicesOf(body: () => unknown, covered: number[]) {
  const tracker = createTracker();
  const { failure } = attempt(() => {
    load(code.tracked, tracker.hooks);
    tracker.startTest();
    body();
  });
  const stopped = !code.tracked || failure?.problem;
  const fallback = tracker.untracked() ?? (stopped ? "tracking could not follow it" : undefined);
  return fallback ? { fallback } : { slices: tracker.slices(covered, code.slices === "all") };
}
