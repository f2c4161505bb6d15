import packedEngine from "@jitl/quickjs-wasmfile-release-sync/wasm?packed";
import { expose } from "comlink";
import { unpack } from "../../engine/embedded";
import { mutantsOf } from "../instrument/mutants";
import { runJob, startEngine } from "./machine";
import { ProblemError, TOO_DEEP, type Job, type Reply } from "./protocol";

const engine = unpack(packedEngine).then(startEngine);
let lastSign = 0;

/** Tells the page that tests are still finishing, so that it does not end this worker. */
function signOfLife(): void {
  if (performance.now() - lastSign < 200) return;
  lastSign = performance.now();
  postMessage("alive");
}

function replyWith<T>(work: () => T): Reply<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem };
    // Deeply nested data can end the browser's own stack inside a built-in.
    const message = error instanceof RangeError ? TOO_DEEP.message : `Stopped: ${String(error)}`;
    return { problem: { kind: "limit", message, spoilsEngine: true } };
  }
}

const api = {
  ready: async () => void (await engine),
  async run(job: Job) {
    const started = await engine;
    return replyWith(() => runJob(started, job, signOfLife));
  },
  mutants: (source: string, count: number, seed: number) =>
    replyWith(() => mutantsOf(source, count, seed)),
};

export type SandboxApi = typeof api;

expose(api);
