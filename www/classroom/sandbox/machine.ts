// Runs a job in QuickJS. The engine is given no function of the host but a clock reset, so code
// in it cannot reach the page, storage or the network.
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSWASMModule,
} from "quickjs-emscripten-core";
import { withProbes } from "../instrument/coverage";
import { withoutPrivateNames } from "../instrument/private-names";
import { withTracking } from "../instrument/slicing";
import {
  exportsOf,
  HOOK,
  outline,
  parseScript,
  reparse,
  topLevelLines,
} from "../instrument/syntax";
import harness from "./guest/main.ts?worker";
import { LIMITS, OUT_OF_MEMORY, ProblemError } from "./protocol";
import type { Batch, FileName, Job, Problem, Reply, Run } from "./protocol";

const PAGES_PER_MEGABYTE = 16;
/** Small enough that QuickJS notices a runaway recursion before the browser's own stack ends. */
const STACK_BYTES = 72 * 1024;

/** QuickJS cannot count its allocations in wasm, so the size of the memory is the limit. */
export function startEngine(wasmBinary: ArrayBuffer): Promise<QuickJSWASMModule> {
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * PAGES_PER_MEGABYTE,
    maximum: LIMITS.memoryMegabytes * PAGES_PER_MEGABYTE,
  });
  // Nothing is fetched, but the loader insists on working out a file's address.
  const options = { wasmBinary, wasmMemory, locateFile: (name: string) => name };
  return newQuickJSWASMModuleFromVariant(newVariant(variant, options));
}

/** The body starts on the first line, so that line numbers stay true. */
const factory = (body: string) => `function(${HOOK}){"use strict";${body}\n}`;

function prepared(written: string, file: "program" | "tests") {
  const original = parseScript(written, `${file}.js`);
  const source = withoutPrivateNames(written, original, file);
  return { original, source, tree: source === written ? original : reparse(source) };
}

function probed(written: string) {
  const program = prepared(written, "program");
  const { source, tree } = program;
  return { ...program, code: factory(`${withProbes(source, tree)}\n;${exportsOf(tree)}`) };
}

/** Only code that is not strict may have `with`, which keeps the program's names off the global object. */
function testsIn(written: string): string {
  const { source, tree } = prepared(written, "tests");
  return `function(${HOOK}names){with(${HOOK}names)return ${factory(withProbes(source, tree))}}`;
}

/** Throws a `ProblemError` when the job as a whole cannot run. */
export function runJob(engine: QuickJSWASMModule, job: Job, onAlive: () => void): Run {
  const context = engine.newContext();
  try {
    const run = runIn(context, job, onAlive);
    context.dispose();
    return run;
  } catch (error) {
    // Any other error has unwound the engine half way, and freeing its state would abort.
    if (error instanceof ProblemError) context.dispose();
    throw error;
  }
}

function runIn(context: QuickJSContext, job: Job, onAlive: () => void): Run {
  const program = probed(job.program);
  const tests = testsIn(job.tests);

  let deadline = Infinity;
  using alive = context.newFunction("alive", () => {
    deadline = performance.now() + LIMITS.stallMilliseconds;
    onAlive();
  });
  context.setProp(context.global, "$$alive", alive);
  context.runtime.setMaxStackSize(STACK_BYTES);
  context.runtime.setInterruptHandler(() => performance.now() > deadline);

  evaluate(context, harness);
  evaluate(context, `$$harness.code.probed=${program.code}`, "program.js");
  evaluate(context, `$$harness.code.tests=${tests}`, "tests.js");
  const facts = { topLevel: topLevelLines(program.tree), slices: job.slices };
  evaluate(context, `Object.assign($$harness.code,${JSON.stringify(facts)})`);
  if (job.reference !== undefined) {
    evaluate(context, `$$harness.code.reference=${probed(job.reference).code}`);
  }
  if (job.slices) {
    const tracked = factory(withTracking(program.source, program.tree));
    // If the engine refuses the rewritten code, every test falls back to its execution slice.
    context.evalCode(`$$harness.code.tracked=${tracked}`).dispose();
  }
  const question = `$$harness.answer(${JSON.stringify(job.request)})`;
  const reply = JSON.parse(evaluate(context, question)) as Reply<Batch>;
  if (reply.problem) throw new ProblemError(reply.problem);
  return { ...reply.value, ...outline(program.original) };
}

function evaluate(context: QuickJSContext, code: string, file?: FileName): string {
  using result = context.evalCode(code, file ?? "harness", { type: "global" });
  if (result.error) throw new ProblemError(engineProblem(context.dump(result.error)));
  return context.typeof(result.value) === "string" ? context.getString(result.value) : "";
}

/** An error that the harness could not catch: strict-mode syntax, a stall, or no memory left. */
function engineProblem(error: unknown): Problem {
  const { name, message, stack } = (error ?? {}) as Partial<Error>;
  const [, file, line] = /(program\.js|tests\.js):(\d+)/.exec(stack ?? "") ?? [];
  const place = file ? { file: file as FileName, line: Number(line) } : {};
  if (name === "SyntaxError")
    return { kind: "syntax", message: `Syntax error: ${message}`, ...place };
  if (message === "interrupted") {
    return { kind: "limit", message: "Stopped: one test ran for over a second.", ...place };
  }
  if (message === undefined || message === "out of memory") return { ...OUT_OF_MEMORY, ...place };
  return { kind: "exception", message: `${name}: ${message}`, ...place };
}
