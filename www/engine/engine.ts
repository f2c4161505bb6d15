import { proxy, wrap, type Remote as Proxied } from "comlink";
import type * as wasm from "../generated/suspectra.js";

import { pagePart, spawn, unpack } from "./embedded";
import { Cancelled, Crashed } from "./errors";
import { watchLifeline } from "./lifeline";
import type { Host } from "./worker";
import workerScript from "./worker.ts?worker";

type Exports = typeof wasm;
type Class = new (...args: never) => { free(): void };
type ClassName = { [K in keyof Exports]: Exports[K] extends Class ? K : never }[keyof Exports];

/** An instance in the worker is passed to a call by its `Remote`. */
type Arguments<List> = {
  [I in keyof List]: List[I] extends { free(): void } ? Remote<List[I]> : List[I];
};

/** Something in the worker: the same methods, each of which returns a promise. */
export type Remote<T> = {
  [K in keyof T & string]: T[K] extends (...args: infer List) => infer Result
    ? (...args: Arguments<List>) => Promise<Result>
    : never;
};

const handles = new WeakMap<object, { $instance: number }>();

let compiled: Promise<WebAssembly.Module> | undefined;

function transferable(argument: unknown): unknown {
  if (typeof argument === "function") return proxy(argument);
  return handles.get(argument as object) ?? argument;
}

/** One worker, from its start to its end. */
class Life {
  readonly #worker = spawn(workerScript);
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #host = wrap<Host>(this.#worker);
  readonly #started: Promise<void>;
  #ended = false;

  constructor(readonly restart: () => void) {
    compiled ??= unpack(pagePart("core") ?? "").then((bytes) => WebAssembly.compile(bytes));
    this.#started = compiled.then((module) => this.#host.start(module));
    const died = () => {
      if (this.#ended) return;
      this.end(new Crashed());
      restart();
    };
    this.#worker.addEventListener("error", died);
    this.#host
      .holdLifeline()
      .then((name) => watchLifeline(name, died))
      .catch(() => {});
  }

  send(request: (host: Proxied<Host>) => Promise<unknown>): Promise<unknown> {
    if (this.#ended) return new Promise((_, reject) => setTimeout(reject, 0, new Cancelled()));
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#started
        .then(() => request(this.#host))
        .then(resolve, (error: Error) => {
          // After a trap, such as running out of memory, the module's state cannot be trusted.
          const trapped = error?.name === "RuntimeError";
          reject(trapped ? new Crashed() : error);
          if (trapped && !this.#ended) this.restart();
        })
        .finally(() => this.#waiting.delete(reject));
    });
  }

  end(reason: Error): void {
    this.#ended = true;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(reason);
  }
}

/**
 * The core in a worker. A function given to a call is a progress callback: it is called at most
 * twenty times a second and cannot return anything.
 */
export class Engine {
  #life?: Life;
  #nextId = 0;
  readonly #restartListeners = new Set<() => void>();

  /** The core's free functions. */
  readonly core = this.#remote<Exports>(() => this.#current(), null);

  /** Makes an instance of one of the core's classes. It lasts until `free()` or a restart. */
  async create<Name extends ClassName>(
    name: Name,
    ...args: Arguments<ConstructorParameters<Exports[Name]>>
  ): Promise<Remote<InstanceType<Exports[Name]>>> {
    const life = this.#current();
    const id = this.#nextId++;
    await life.send((host) => host.create(id, name, ...(args as unknown[]).map(transferable)));
    const instance = this.#remote<InstanceType<Exports[Name]>>(() => life, id);
    handles.set(instance, { $instance: id });
    return instance;
  }

  /** Starts the worker ahead of the first call. */
  warmUp(): void {
    this.#current();
  }

  /** Ends the worker, which is the only way to stop a running call. The next call starts another. */
  restart(): void {
    this.#life?.end(new Cancelled());
    this.#life = undefined;
    for (const listener of this.#restartListeners) listener();
  }

  /** Returns a function that stops listening. */
  onRestart(listener: () => void): () => void {
    this.#restartListeners.add(listener);
    return () => this.#restartListeners.delete(listener);
  }

  #current(): Life {
    return (this.#life ??= new Life(() => this.restart()));
  }

  #remote<T>(life: () => Life, id: number | null): Remote<T> {
    const method =
      (name: string) =>
      (...args: unknown[]) =>
        life().send((host) => host.call(id, name, ...args.map(transferable)));
    // Without the exception for "then", a promise would take the proxy for another promise.
    return new Proxy({} as Remote<T>, {
      get: (_, name) => (typeof name === "string" && name !== "then" ? method(name) : undefined),
    });
  }
}

/** The worker that the page's analyses share. A long study can take a `new Engine()` of its own. */
export const engine = new Engine();
