// Runs one piece of test code against a fresh copy of the program.
import { LIMITS, type Execution, type Problem } from "../protocol";
import { AssertionError } from "./declarations";
import { checkSteps, coveredLines, framesOf, probeFor, problemFrom, resetProbes } from "./probes";
import { seeded } from "./random";
import { createTracker } from "./tracker";
import { shorten, show } from "./values";

/** Runs a program's top level and returns its names. */
export type Factory = (hook: unknown) => object;

export const programs: {
  probed?: Factory;
  reference?: Factory;
  tracked?: Factory;
  slices?: "result" | "all";
} = {};

/** Set by the host, which restarts its clock on every call. */
declare const $$alive: () => void;

export const printed: string[] = [];
let muted = false;

export function print(...values: unknown[]): void {
  if (muted || printed.length >= LIMITS.printedLines) return;
  printed.push(shorten(values.map((v) => (typeof v === "string" ? v : show(v))).join(" ")));
}

const programProbe = probeFor("program.js");

/** Every test gets new globals and the same chance, so none depends on an earlier one. */
export function instantiate(factory: Factory | undefined, hook: unknown = programProbe): void {
  $$alive();
  resetProbes();
  let random: (() => number) | undefined;
  Math.random = () => (random ??= seeded(0).float)();
  Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(factory?.(hook) ?? {}));
}

export interface Attempt<T> {
  value?: T;
  failure?: { message: string; trace: string; problem?: Problem };
}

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

/** `attempt`, for a second run whose output would only repeat the first. */
export function attemptQuietly<T>(body: () => T): Attempt<T> {
  muted = true;
  const outcome = attempt(body);
  muted = false;
  return outcome;
}

export function execute<T>(name: string, body: () => T): Attempt<T> & { execution: Execution } {
  const { value, failure } = attempt(() => {
    instantiate(programs.probed);
    return body();
  });
  const execution: Execution = { name, covered: coveredLines() };
  if (failure) {
    Object.assign(execution, { outcome: "failed", message: failure.message, trace: failure.trace });
  }
  if (programs.slices) {
    if (failure?.problem) execution.fallback = "the program did not return";
    else addSlices(execution, body);
  }
  return { value, failure, execution };
}

/** Slices come from a second run, so tracking can never change an outcome. */
function addSlices(execution: Execution, body: () => unknown): void {
  const tracker = createTracker();
  const { failure } = attemptQuietly(() => {
    instantiate(programs.tracked, tracker.hooks);
    tracker.startTest();
    body();
  });
  const stopped = !programs.tracked || failure?.problem;
  execution.fallback =
    tracker.untracked() ?? (stopped ? "tracking could not follow it" : undefined);
  if (!execution.fallback) {
    execution.slices = tracker.slices(execution.covered, programs.slices === "all");
  }
  // Relations and oracles may call the program too.
  attemptQuietly(() => instantiate(programs.probed));
}
