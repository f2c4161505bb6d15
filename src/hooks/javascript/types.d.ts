// The hooks' own data, and as much of each runner as they use.
import type { SourceMapPayload } from "node:module";

export interface Plan {
  root: string;
  journal: string;
  scratch: string;
  timeout: number;
  parts: [number, number][];
  done: string[];
  only: string[] | null;
  fatal: string[];
  detail: boolean;
  launches?: string;
}

/** What one experiment is to do. */
export interface Order {
  change: { path: string; text: string } | null;
  cache: string;
}

export type Outcome = "passed" | "failed" | "skipped";

export interface Ending {
  message?: string;
  trace?: string;
  cut_short?: "timeout" | "crash";
  compared?: string[];
}

/** How often each line of a file ran, and the ways that its forks went. */
export interface Ran {
  lines: Map<number, number>;
  ways: [line: number, way: number][];
}

export type Sample = Map<string, Ran>;

/** The main script of a process, and its package. */
export interface Program {
  name: string;
  version: string;
  folder: string;
  script: string;
}

export interface SpawnOptions {
  file: string;
  args: string[];
  cwd?: string;
  envPairs?: string[];
}

export interface Place {
  file: string;
  line: number;
  /** Whether the source map has this very column, and not just one before it. */
  isExact: boolean;
}

export interface Source {
  code: string;
  /** Whether the file on disk is itself a compiler's output. */
  isBuilt: boolean;
  placeOf(row: number, column: number): Place | undefined;
}

export interface Point {
  offset: number;
  file: string;
  /** 0 unless the point is a word. */
  line: number;
  /** The offset that only the first way reaches, and both ways. */
  fork?: { taken: number; ways: readonly [[number, number], [number, number]] };
}

export interface Position {
  line: number;
  column: number | null;
}

interface Span {
  start: Position;
  end: Position;
}

export interface IstanbulFile {
  path: string;
  hash: string;
  statementMap: Record<string, Span>;
  branchMap: Record<string, { loc: Span; locations: Span[] }>;
  fnMap: Record<string, { name: string; loc: Span; decl: Span }>;
  inputSourceMap?: SourceMapPayload;
  s: Record<number, number>;
  b: Record<number, number[]>;
}

export namespace Circus {
  interface Block {
    name: string;
    parent?: Block;
    children: (Block | Test)[];
  }
  interface Test {
    name: string;
    parent: Block;
    mode?: string;
    errors: unknown[];
  }
  type Listener = (
    event: { name: string; test: Test; describeBlock: Block },
    state: { maxConcurrency: number; rootDescribeBlock: Block },
  ) => unknown;
  type Runner = (
    globalConfig: { bail: number },
    config: { displayName?: { name: string } },
    environment: {
      global?: { __coverage__?: Record<string, IstanbulFile> };
      handleTestEvent?: Listener;
    },
    runtime: unknown,
    file: string,
    ...rest: unknown[]
  ) => Promise<{ testExecError?: unknown; failureMessage?: string }>;
}

export namespace Vitest {
  interface Task {
    name: string;
    mode: string;
    concurrent?: boolean;
    suite?: Suite;
    result?: { state: string; errors?: unknown[] };
  }
  interface Test extends Task {
    file: Suite;
  }
  interface Suite extends Task {
    tasks: (Suite | Test)[];
    file?: Suite;
    filepath?: string;
    projectName?: string;
  }
  /** Before Vitest 2.1, only a pair of project and path. */
  type Specification = [unknown, string] & { moduleId?: string };
  interface Main {
    projects: { config: { runner?: string } }[];
    config: { sequence: { sequencer: new () => { sort(files: Specification[]): unknown } } };
  }
  interface WorkerConfig {
    inspector?: { openInMainProcess?: boolean };
  }
  type RunnerClass = new (config: WorkerConfig) => {
    onBeforeRunSuite?(suite: Suite): unknown;
    onBeforeRunTask?(test: Test): unknown;
    onTaskFinished?(test: Test): unknown;
    onAfterRunTask?(test: Test): unknown;
    onAfterRunSuite?(suite: Suite): unknown;
  };
}

export namespace Mocha {
  interface Runnable {
    type: string;
    title: string;
    file?: string;
    pending: boolean;
    parent?: Suite;
    fullTitle(): string;
  }
  interface Suite {
    root: boolean;
    file?: string;
    parent?: Suite;
    suites: Suite[];
    tests: Runnable[];
    _bail: boolean;
  }
  interface Runner {
    suite: Suite;
    _grep: RegExp;
    _invert?: boolean;
    emit(event: string, subject: Runnable, ...rest: unknown[]): boolean;
    runSuite(this: Runner, suite: Suite, done: unknown): void;
    runTests(suite: Suite, done: unknown): void;
  }
  interface Instance {
    files: string[];
    suite: Suite;
    options: { ui?: string; bail?: boolean };
    _ui?(suite: Suite): void;
    ui(name?: string): void;
    lazyLoadFiles?(isLazy: boolean): void;
    loadFiles(this: Instance, done?: () => void): void;
    loadFilesAsync?(this: Instance, options?: unknown): Promise<void>;
    run(this: Instance, done?: (result: unknown) => void): unknown;
  }
  interface Class {
    /** From Mocha 12, the package is an ES module. */
    default?: Class;
    prototype: Instance;
    Runner: { prototype: Runner };
  }
}

/** A test, a suite, a hook or the root of node:test. The last two have no parent. */
export interface NodeTest {
  name: string;
  parent: NodeTest | null;
  subtests: NodeTest[];
  activeSubtests: number;
  entryFile?: string;
  hooks: object;
  hookType?: string;
  parentTest?: NodeTest;
  error: (Error & { code?: string }) | null;
  passed: boolean;
  skipped: boolean;
  isTodo?: boolean;
  filtered?: boolean;
  runInAsyncScope(this: NodeTest, body: Function, self?: unknown, ...given: unknown[]): unknown;
  hasConcurrency(this: NodeTest): boolean;
  start(this: NodeTest): unknown;
  run(this: NodeTest): unknown;
  postRun(this: NodeTest, ...given: unknown[]): unknown;
}
