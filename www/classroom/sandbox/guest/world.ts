// A fresh copy of the program, and of the tests file that refers to it.
import { seeded } from "../random";
import { forgetDeclarations, vocabulary } from "./declarations";
import { probeFor, resetProbes } from "./probes";
import { copy } from "./values";

type Names = Record<string, unknown>;

/** Runs a program's top level and returns its names. */
export type Factory = (hook: unknown) => Names;

/** What machine.ts hands in. */
export const code: {
  probed?: Factory;
  reference?: Factory;
  tracked?: Factory;
  /** Runs the tests file, which sees `names` as if they were global. */
  tests?: (names: Names) => (hook: unknown) => void;
  topLevel: number[];
  slices?: "result" | "all";
} = { topLevel: [] };

/** Set by the host, which restarts its clock on every call. */
declare const $$alive: () => void;

const [programProbe, testsProbe] = [probeFor("program.js"), probeFor("tests.js")];
const DECLARING = ["test", "relation", "inputs"] as const;

let names: Names = {};
let loaded: Factory | undefined;

const isDeclaration = {
  test: ([name, body]: unknown[]) => typeof name === "string" && typeof body === "function",
  relation: ([, parts]: unknown[]) => "followUps" in Object(parts),
  inputs: ([parts]: unknown[]) => "generate" in Object(parts),
};

/** A program may have a `test` of its own. While the tests file loads, the arguments say which is meant. */
function withVocabulary(own: Names): Names {
  const scope = Object.create(own) as Names;
  for (const name of DECLARING.filter((name) => name in own)) {
    const either = (...values: unknown[]): unknown =>
      Reflect.apply(
        Reflect.get(isDeclaration[name](values) ? vocabulary : own, name) as () => void,
        undefined,
        values,
      );
    Object.defineProperty(scope, name, {
      value: Object.defineProperty(either, "name", { value: name }),
      configurable: true,
    });
  }
  return scope;
}

/** Every test gets new globals and the same chance, so none depends on an earlier one. */
export function load(program: Factory | undefined, hook: unknown = programProbe): void {
  $$alive();
  resetProbes();
  let random: (() => number) | undefined;
  Math.random = () => (random ??= seeded(0).float)();
  loaded = undefined;
  names = program?.(hook) ?? {};
  const scope = withVocabulary(names);
  forgetDeclarations();
  code.tests?.(scope)(testsProbe);
  for (const name of DECLARING) delete scope[name];
  loaded = program;
}

export const isLoaded = (program?: Factory): boolean => loaded === program;

/** A copy whose instances belong to the classes of the program as it was last loaded. */
export function imported<T>(value: T): T {
  return copy(value, (object) => {
    const prototype = Object.getPrototypeOf(object) as { constructor?: () => void } | null;
    const name = prototype?.constructor?.name ?? "";
    const isBuiltIn = Reflect.get(globalThis, name) === prototype?.constructor;
    const current = isBuiltIn ? undefined : names[name];
    return typeof current === "function" ? (current.prototype as object) : prototype;
  });
}
