import packedEngine from "@jitl/quickjs-wasmfile-release-sync/wasm?packed";
import { expose } from "comlink";
import type { QuickJSWASMModule } from "quickjs-emscripten-core";
import { unpack } from "../../engine/embedded";
import { changesIn } from "../instrument/changes";
import { runJob, startEngine } from "./machine";
import type { SandboxApi } from "./protocol";
import { replyWith, signOfLife } from "./serving";

let engine: QuickJSWASMModule;

expose({
  async start() {
    engine = await startEngine(await unpack(packedEngine));
  },
  run: (job) => replyWith(() => runJob(engine, job, signOfLife)),
  changes: (program) => replyWith(() => changesIn(program)),
} satisfies SandboxApi);
