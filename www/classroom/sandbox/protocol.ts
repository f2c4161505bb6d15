// What the page and a sandbox worker say to each other.

export type FileName = `${"program" | "tests"}.${"js" | "py"}`;

/** The name of the dynamic slice of what a test's calls return or change. */
export const RESULT = "result";

export const LIMITS = {
  /** What one test may run: statements in JavaScript, and calls and turns of loops in Python. */
  steps: 100_000,
  /** Time that one test may spend inside built-in functions, which count no steps. */
  stallMilliseconds: 1_000,
  memoryMegabytes: 64,
  pythonMegabytes: 256,
  /** Tests in a file, and generated inputs in a run. */
  tests: 1_000,
  characters: 100_000,
  printedLines: 100,
} as const;

export interface Code {
  /** JavaScript has no name here, as in the first exercises that were saved. */
  language?: "python";
  program: string;
  tests: string;
}

/** Something wrong with the code, at a line where one is known. */
export interface Problem {
  kind: "syntax" | "exception" | "limit";
  message: string;
  file?: FileName;
  line?: number;
  /** The engine ran out of memory or stack, and is not trusted with another job. */
  spoilsEngine?: boolean;
}

export const OUT_OF_MEMORY: Problem = {
  kind: "limit",
  message: `Out of memory: the limit is ${LIMITS.memoryMegabytes} MB.`,
  spoilsEngine: true,
};

export const TOO_DEEP: Problem = {
  kind: "limit",
  message: "Too many calls within calls. Does this recursion end?",
};

/** One run of the program. Coverage and slices are line numbers. */
export interface Execution {
  name: string;
  /** Absent when nothing can judge the output. */
  outcome?: "passed" | "failed";
  message?: string;
  trace?: string;
  covered: number[];
  slices?: Record<string, number[]>;
  /** Why the execution slice stands in for the dynamic slices. */
  fallback?: string;
}

export interface Group {
  name: string;
  relation: string;
  sources: string[];
  follow_ups: string[];
  verdict: "violated" | "satisfied";
}

/** The executions that one request caused. */
export interface Batch {
  tests: Execution[];
  groups: Group[];
  /** Problems that ended one execution, and not the whole batch. */
  problems: Problem[];
  printed: string[];
  /** What the tests file declares. */
  offers: { tests: boolean; generator: boolean; oracle: boolean; relations: string[] };
}

export type Request =
  /** The written tests, and the groups of every relation. */
  | { kind: "suite"; seed: number }
  /** The given inputs, judged by the oracle. */
  | { kind: "inputs"; seed: number; inputs: unknown[][] }
  /** New tests or groups that run one of `lines`. */
  | {
      kind: "covering";
      seed: number;
      unit: "tests" | "groups";
      lines: number[];
      count: number;
      known: string[];
    }
  /** Generated tests or groups, judged by the reference program. Stops at the first limit. */
  | { kind: "pool"; seed: number; unit: "tests" | "groups"; count: number };

export interface Job extends Code {
  request: Request;
  /** Which dynamic slices to record. */
  slices?: "result" | "all";
  /** A program that is taken to be right. */
  reference?: string;
}

export interface Outline {
  /** The lines that hold a statement. */
  lines: number[];
  functions: { name: string; start: number; end: number }[];
}

/** One small change to a program. */
export interface Change {
  kind: "operator" | "constant" | "variable" | "operand";
  /** The line on which the statement that holds it starts. */
  statement: number;
  /** `after` stands in place of the text from `start` to `end`. */
  start: number;
  end: number;
  after: string;
}

/** What each language's worker offers. */
export interface SandboxApi {
  start: (runtime: ArrayBuffer[]) => Promise<void>;
  run: (job: Job) => Reply<Run>;
  changes: (program: string) => Reply<Change[]>;
}

export type Run = Batch & Outline;

export type Reply<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

/** Carries a `Problem` that ends a whole job. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}
