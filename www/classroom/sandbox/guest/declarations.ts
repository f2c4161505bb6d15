// The functions that a tests file calls: test, inputs, relation and the assertions.
import { LIMITS } from "../protocol";
import type { Random } from "../random";
import { same, show } from "./values";

/** One call of the program, as a relation or an oracle sees it. */
export interface Call {
  input: unknown[];
  output: unknown;
}

export interface Inputs {
  call: (...input: unknown[]) => unknown;
  generate: (random: Random) => unknown;
  count?: number;
  check?: (call: Call) => unknown;
}

export interface Relation {
  name: string;
  followUps: (source: Call, random: Random) => unknown;
  holds: (source: Call, ...followUps: Call[]) => unknown;
}

/** A test's own verdict, as opposed to a crash. */
export class AssertionError extends Error {}

interface Declared {
  tests: { name: string; body: () => unknown }[];
  relations: Relation[];
  inputs?: Inputs;
}

/** What the tests file said when it last ran. */
export let declared: Declared = { tests: [], relations: [] };

export function forgetDeclarations(): void {
  declared = { tests: [], relations: [] };
}

function expectUsage(right: boolean, usage: string): void {
  if (!right) throw new TypeError(`Write it as ${usage}`);
}

const isFunction = (value: unknown) => typeof value === "function";

function assert(condition: unknown, message = "the assertion does not hold"): void {
  if (!condition) throw new AssertionError(message);
}

export const vocabulary = {
  test(name: string, body: () => unknown) {
    expectUsage(typeof name === "string" && isFunction(body), 'test("name", () => { ... })');
    if (declared.tests.push({ name, body }) > LIMITS.tests) {
      throw new RangeError(`A file may have at most ${LIMITS.tests} tests.`);
    }
  },

  inputs(inputs: Inputs) {
    const { call, generate, count = 1, check = assert } = inputs ?? {};
    expectUsage(
      [call, generate, check].every(isFunction),
      "inputs({ call: yourFunction, generate: (random) => [argument, ...] })",
    );
    if (!(Number.isInteger(count) && count >= 1 && count <= LIMITS.tests)) {
      throw new RangeError(`count must be a whole number from 1 to ${LIMITS.tests}.`);
    }
    if (declared.inputs) throw new TypeError("A file may call inputs() only once.");
    declared.inputs = inputs;
  },

  relation(name: string, parts: Omit<Relation, "name">) {
    expectUsage(
      typeof name === "string" && isFunction(parts?.followUps) && isFunction(parts.holds),
      'relation("name", { followUps: (source) => [[argument, ...]], holds: (source, followUp) => ... })',
    );
    if (!declared.inputs) throw new TypeError("A relation needs inputs({ ... }) above it.");
    if (declared.relations.some((other) => other.name === name)) {
      throw new TypeError(`Two relations are named ${show(name)}.`);
    }
    declared.relations.push({ ...parts, name });
  },

  assert,
  same,

  assertEqual(actual: unknown, expected: unknown) {
    if (!same(actual, expected)) assert(false, `expected ${show(expected)}, got ${show(actual)}`);
  },

  assertClose(actual: number, expected: number, tolerance = 1e-9) {
    const close = Math.abs(actual - expected) <= tolerance;
    assert(close, `expected ${show(expected)} ± ${tolerance}, got ${show(actual)}`);
  },
};
