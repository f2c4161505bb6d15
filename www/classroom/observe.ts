// Hands what the sandbox saw to the core, as the Coverage JSON that any other tool could write.
import { engine } from "../engine/engine";
import type { Inspection, Lens } from "../generated/suspectra.js";
import { Sandbox } from "./sandbox/client";
import { RESULT, type Code, type Request, type Run } from "./sandbox/protocol";

const PROGRAM_FILE = "program.js";
export const RUN_FILE = "classroom.json";

export type Observed = Pick<Run, "lines" | "functions" | "tests" | "groups">;

export interface Context {
  /** The program's text. */
  program?: string;
  /** The lines of known faults. */
  faults?: number[];
}

/** How many tests fail and groups are violated. */
export const failuresIn = ({ tests, groups }: Observed): number =>
  tests.filter(({ outcome }) => outcome === "failed").length +
  groups.filter(({ verdict }) => verdict === "violated").length;

export function slicedVariables({ tests }: Observed): string[] {
  if (!tests.some(({ slices, fallback }) => slices ?? fallback)) return [];
  const names = tests.flatMap(({ slices }) => Object.keys(slices ?? {}));
  return [...new Set([RESULT, ...names.sort()])];
}

export function coverageJson(run: Observed, { program, faults = [] }: Context = {}): string {
  const indexOf = new Map(run.lines.map((line, index) => [line, index]));
  const indexes = (lines: number[]) => lines.flatMap((line) => indexOf.get(line) ?? []);
  const variables = slicedVariables(run);
  const tests = run.tests.map(({ covered, slices, fallback, ...test }) => {
    const own = new Map(Object.entries(slices ?? {}));
    const sliceOf = (name: string) => indexes(fallback ? covered : (own.get(name) ?? []));
    return {
      ...test,
      covered: indexes(covered),
      slices: Object.fromEntries(variables.map((name) => [name, sliceOf(name)])),
    };
  });
  return JSON.stringify({
    suspectra: 1,
    elements: run.lines.map((line) => `${PROGRAM_FILE}:${line}`),
    sources: program === undefined ? {} : { [PROGRAM_FILE]: program },
    functions: run.functions.map((span) => ({ ...span, file: PROGRAM_FILE })),
    faults: indexes(faults).map((index) => [index]),
    tests,
    groups: run.groups,
  });
}

export const OCHIAI: Lens = { formula: "ochiai", groups: false };

export function inspect(run: Observed, lens: Lens, context?: Context): Promise<Inspection> {
  return engine.core.inspect(coverageJson(run, context), lens);
}

/** The sandbox of the lessons and the game. The playground has its own, which it may end. */
export const sandbox = new Sandbox();

export function run({ program, tests }: Code, request: Request = { kind: "suite", seed: 1 }) {
  return sandbox.run({ program, tests, request });
}

/** Runs the program on the given inputs, and lets the oracle in its tests judge them. */
export const runInputs = (code: Code, inputs: unknown[][]) =>
  run(code, { kind: "inputs", seed: 1, inputs });

export function lineIn({ lines }: Inspection, line: number): Inspection["lines"][number] {
  const found = lines.find((row) => row.line === line);
  if (!found) throw new Error(`Line ${line} holds no statement.`);
  return found;
}

export const linesAtRank = ({ lines }: Inspection, rank: number): number[] =>
  lines.filter((row) => row.rank === rank).map(({ line }) => line);
