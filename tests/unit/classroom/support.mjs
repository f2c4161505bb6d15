import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";
import { bundle } from "../../../www/build/bundle.mjs";

// The bundle holds the engine's browser build, which expects to find itself in a worker.
globalThis.self = { location: { href: "about:blank" } };
globalThis.document = { getElementById: () => null };
globalThis.WorkerGlobalScope = class {};
runInThisContext((await bundle(fileURLToPath(new URL("entry.ts", import.meta.url)))).script);

export const { EXAMPLES, faultLines, mutantsOf, newEngine, repaired, runJob } =
  globalThis.classroom;

const engine = await newEngine();

/** Runs a job, by default the whole suite. */
export const run = (job, on = engine) =>
  runJob(on, { request: { kind: "suite", seed: 1 }, ...job }, () => {});

/** The problem that ends a job. */
export function problemOf(job, on) {
  try {
    run(job, on);
  } catch (error) {
    if (error.problem) return error.problem;
    throw error;
  }
  assert.fail("the job ran");
}

/** One execution of `call` against a program that is given line by line. */
export const execution = (lines, call, slices) =>
  run({ program: lines.join("\n"), tests: `test("t", () => ${call});`, slices }).tests[0];
