// Starts a worker for a language.
import { wrap, type Remote } from "comlink";
import { pagePart, spawn, unpack } from "../../engine/embedded";
import javascriptWorker from "./javascript.worker.ts?worker";
import { ProblemError, type Code, type SandboxApi } from "./protocol";

export interface Runtime {
  worker: Worker;
  api: Remote<SandboxApi>;
}

let python: Promise<[ArrayBuffer, ArrayBuffer, ArrayBuffer]> | undefined;

function unpackPython() {
  if (!pagePart("python-worker")) {
    const message =
      "This is Python. Open it in suspectra-python.html, the page that has Python in it.";
    throw new ProblemError({ kind: "limit", message });
  }
  const part = (name: "worker" | "wasm" | "library") => unpack(pagePart(`python-${name}`) ?? "");
  return (python ??= Promise.all([part("worker"), part("wasm"), part("library")]));
}

async function started(worker: Worker, files: ArrayBuffer[]): Promise<Runtime> {
  const api = wrap<SandboxApi>(worker);
  await api.start(files);
  return { worker, api };
}

export async function startRuntime(language: Code["language"]): Promise<Runtime> {
  if (language !== "python") return started(spawn(javascriptWorker), []);
  const [script, ...files] = await unpackPython();
  // Python can reach its worker's globals. From a data: address a worker has no origin, and so no storage.
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(script))}`;
  return started(new Worker(address), files);
}
