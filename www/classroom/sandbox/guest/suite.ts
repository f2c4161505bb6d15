// A JavaScript program with its tests, as the batch builder sees it.
import { seeded, type Random } from "../random";
import type { Attempt, Suite } from "../suite";
import { printed, quietly } from "./console";
import { declared, vocabulary, type Call } from "./declarations";
import { attempt, execute } from "./execute";
import { same, show } from "./values";
import { code, imported, isLoaded, load } from "./world";

const callProgram = (input: unknown) => declared.inputs?.call(...(imported(input) as unknown[]));

/** Runs a part of the tests file, which may call the program too. */
function ask<T>(body: () => unknown, fits: (value: unknown) => boolean): Attempt<T> {
  const { value, failure } = attempt(() => {
    if (!isLoaded(code.probed)) quietly(() => load(code.probed));
    return body();
  });
  return { value: fits(value) ? (value as T) : undefined, failure };
}

const isBoolean = (value: unknown) => typeof value === "boolean";
const isListOfLists = (value: unknown) => Array.isArray(value) && value.every(Array.isArray);

export const suite: Suite<unknown, Random> = {
  declarations: () => ({
    file: "tests.js",
    tests: declared.tests.map(({ name }) => name),
    relations: declared.relations.map(({ name }) => name),
    inputs: declared.inputs && { count: declared.inputs.count, hasOracle: !!declared.inputs.check },
  }),
  chance: seeded,
  adopt: (input) => input,
  describe: (input) => `${declared.inputs?.call.name || "call"}(${show(input).slice(1, -1)})`,
  show: (output) => show(output),
  runTest: (index) =>
    execute(() => {
      const verdict = declared.tests[index]?.body();
      // `() => f(1) === 2` is a natural way to write a test, and must not pass when it is false.
      vocabulary.assert(verdict !== false, "the test returned false");
      return verdict;
    }),
  generate: (chance) => ask(() => declared.inputs?.generate(chance), Array.isArray),
  call: (input) => execute(() => callProgram(input)),
  agreesWithReference: ({ input, output }) =>
    quietly(() =>
      attempt(() => {
        load(code.reference);
        return same(callProgram(input), output);
      }),
    ),
  check: (call) => ask(() => declared.inputs?.check?.(imported(call) as Call), isBoolean),
  followUps: (relation, source, chance) =>
    ask(
      () => declared.relations[relation]?.followUps(imported(source) as Call, chance) ?? [],
      isListOfLists,
    ),
  holds: (relation, calls) =>
    ask(() => declared.relations[relation]?.holds(...(calls.map(imported) as [Call])), isBoolean),
  printed: () => printed,
};
