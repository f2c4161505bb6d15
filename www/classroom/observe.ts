// Hands what the sandbox saw to the core, as the Coverage JSON that any other tool could write.
import { engine } from "../engine/engine";
import type { Inspection, Lens } from "../generated/suspectra.js";
import { fileOf, pageLanguage } from "./language";
import { editOf, isCure, type Experiment } from "./research/changing";
import { Sandbox } from "./sandbox/client";
import { RESULT, type Code, type Request, type Run } from "./sandbox/protocol";

export const RUN_FILE = "classroom.json";

export type Observed = Pick<Run, "lines" | "functions" | "tests" | "groups">;

export interface Context {
  language?: Code["language"];
  /** The program's text. */
  program?: string;
  /** The lines of known faults. */
  faults?: number[];
  experiments?: Experiment[];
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

export function coverageJson(run: Observed, context: Context = {}): string {
  const { program, faults = [], experiments = [] } = context;
  const file = fileOf("program", { language: context.language });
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
    elements: run.lines.map((line) => `${file}:${line}`),
    sources: program === undefined ? {} : { [file]: program },
    functions: run.functions.map((span) => ({ ...span, file })),
    // A fault inside a statement of several lines is ranked as that statement.
    faults: faults
      .map((fault) => [run.lines.findLastIndex((line) => line <= fault)])
      .filter(([at]) => at !== -1),
    experiments: experiments.map(({ mutant, failing, kept, broken }) => ({
      element: indexOf.get(mutant.statement),
      kind: mutant.kind,
      edit: editOf(mutant),
      ...{ failing, kept, broken },
      whole_suite: isCure({ mutant, failing, kept, broken }),
    })),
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

/** Runs a lesson's code, which is in the page's language. */
export function run({ program, tests }: Code, request: Request = { kind: "suite", seed: 1 }) {
  return sandbox.run({ language: pageLanguage, program, tests, request });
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
