// Runs jobs in CPython. The page's policy forbids this worker the network, and it has no origin.
// www/build/python.mjs puts the modules beside this file into Python's library.
import { expose } from "comlink";
import { loadPyodide } from "pyodide";
import lock from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import {
  LIMITS,
  ProblemError,
  type Change,
  type Job,
  type Outline,
  type Reply,
  type Run,
  type SandboxApi,
} from "../protocol";
import { serve } from "../requests";
import { replyWith, signOfLife } from "../serving";
import type { Suite } from "../suite";

const PAGE_BYTES = 65_536;

let answer: (question: string) => string;

/** Python then raises MemoryError, and lives on. */
function limitMemory(): void {
  const grow = Reflect.get(WebAssembly.Memory.prototype, "grow");
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > LIMITS.pythonMegabytes * 2 ** 20) {
      throw new RangeError("Out of memory");
    }
    return grow.call(this, pages);
  };
}

async function start([wasm, library]: ArrayBuffer[]): Promise<void> {
  limitMemory();
  Object.assign(globalThis, {
    // Pyodide refuses a worker that can import scripts, and asks for its two files by address.
    importScripts: undefined,
    fetch: (address: URL) =>
      Promise.resolve(
        String(address).endsWith(".wasm")
          ? new Response(wasm, { headers: { "content-type": "application/wasm" } })
          : new Response(library),
      ),
  });
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: "embedded:/",
    lockFileContents: { info: lock.info, packages: {} } as never,
    jsglobals: {},
    // The order of a set of strings is then the same for everybody.
    env: { PYTHONHASHSEED: "0" },
  });
  answer = python.runPython("import classroom_host; classroom_host.answer") as typeof answer;
}

/** Calls a function of classroom_host.py. Values stay in Python, and numbers stand for them here. */
function ask<T>(name: string, ...values: unknown[]): T {
  signOfLife();
  const reply = JSON.parse(answer(JSON.stringify([name, ...values]))) as Reply<T>;
  if (reply.problem) throw new ProblemError(reply.problem);
  return reply.value;
}

const remoteSuite = new Proxy({} as Suite, {
  get:
    (_, method) =>
    (...values: unknown[]) =>
      ask("of_suite", method, ...values),
});

function run({ program, tests, reference, request }: Job): Run {
  const outline = ask<Outline>("open_suite", program, tests, reference, LIMITS);
  return { ...serve(remoteSuite, request, reference !== undefined), ...outline };
}

expose({
  start,
  run: (job) => replyWith(() => run(job)),
  changes: (program) => replyWith(() => ask<Change[]>("changes_in", program)),
} satisfies SandboxApi);
