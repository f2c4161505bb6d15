// What a language offers, so that tests, groups and pools are built once for both.
import type { Execution, FileName, Problem } from "./protocol";

export interface Failure {
  message: string;
  trace: string;
  /** Absent if an assertion failed, which is a verdict and no problem. */
  problem?: Problem;
}

export interface Attempt<T> {
  value?: T;
  failure?: Failure;
}

/** A run against a fresh copy of the program. */
export type Executed<T> = Attempt<T> & Pick<Execution, "covered" | "slices" | "fallback">;

/** One call of the function under test. */
export interface Call<Value> {
  input: Value;
  output?: Value;
}

/** What a tests file declares. */
export interface Declarations {
  file: FileName;
  tests: string[];
  relations: string[];
  inputs?: { count?: number; hasOracle: boolean };
}

/**
 * A program with its tests. `Value` is a list of arguments or a result, and `Chance` a seeded source of
 * random numbers. An attempt whose function returned the wrong kind of thing has no value.
 */
export interface Suite<Value = unknown, Chance = unknown> {
  declarations(): Declarations;
  chance(seed: number): Chance;
  adopt(input: unknown[]): Value;
  /** A call as source text. */
  describe(input: Value): string;
  show(output?: Value): string;
  runTest(index: number): Executed<unknown>;
  generate(chance: Chance): Attempt<Value>;
  call(input: Value): Executed<Value>;
  /** Whether the reference program returns the same. It fails if that program does. */
  agreesWithReference(call: Call<Value>): Attempt<boolean>;
  check(call: Call<Value>): Attempt<boolean>;
  followUps(relation: number, source: Call<Value>, chance: Chance): Attempt<Value[]>;
  holds(relation: number, calls: Call<Value>[]): Attempt<boolean>;
  printed(): string[];
}

export const shorten = (text: string): string =>
  text.length > 300 ? `${text.slice(0, 300).toWellFormed()}…` : text.toWellFormed();
