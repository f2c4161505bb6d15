// Runs the core off the main thread. It exposes every wasm export by name, so a new call in Rust
// needs no change here.
import { expose } from "comlink";
import * as core from "../generated/suspectra.js";
import { holdLifeline } from "./lifeline";
import { load } from "./load";
import { warmUp } from "./warm-up";

type Callable = (...args: unknown[]) => unknown;
type Members = Record<string, Callable>;

const PROGRESS_INTERVAL_MS = 50;

const IDLE_MS = 100;

const instances = new Map<number, Members>();

/** Calls take turns, so that none sees the inputs while a load has read only some. */
let latest: Promise<unknown> = Promise.resolve();

/** Progress is reported far more often than a page can draw it. */
function throttled(report: Callable): Callable {
  let last = -Infinity;
  return (...args) => {
    if (performance.now() - last < PROGRESS_INTERVAL_MS) return;
    last = performance.now();
    report(...args);
  };
}

function revive(argument: unknown): unknown {
  if (typeof argument === "function") return throttled(argument as Callable);
  const isHandle = typeof argument === "object" && argument !== null && "$instance" in argument;
  return isHandle ? instances.get(argument.$instance as number) : argument;
}

function invoke(id: number | null, name: string, args: unknown[]): unknown {
  const target = id === null ? (core as unknown as Members) : instances.get(id);
  if (!target?.[name]) throw new Error(`The core has no "${name}" to call.`);
  if (name === "free" && id !== null) instances.delete(id);
  if (name === "load") return (load as Callable)(target, ...args.map(revive));
  return target[name](...args.map(revive));
}

const host = {
  holdLifeline,

  async start(module: WebAssembly.Module) {
    await core.default({ module_or_path: module });
    setTimeout(() => instances.size === 0 && warmUp(), IDLE_MS);
  },

  create(id: number, className: string, ...args: unknown[]) {
    const Class = Reflect.get(core, className) as new (...args: unknown[]) => Members;
    instances.set(id, new Class(...args.map(revive)));
  },

  /** Calls a method of an instance or, with no instance, a free function. */
  call(id: number | null, name: string, ...args: unknown[]): Promise<unknown> {
    const result = latest.then(() => invoke(id, name, args));
    latest = result.catch(() => {});
    return result;
  },
};

export type Host = typeof host;

expose(host);
