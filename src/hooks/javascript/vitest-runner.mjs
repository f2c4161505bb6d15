// Vitest's own test runner, reading V8's counters around each test.
import { createRequire } from "node:module";
import * as vitest from "vitest";

const load = createRequire(import.meta.url);
const recorder = load("./recorder.cjs");
recorder.readLinesWith(load("./v8-lines.cjs").takeLines);

// Vitest 4.1 moved these.
const former = (name) => import(`vitest/${name}`);
const Runner = vitest.TestRunner ?? (await former("runners")).VitestTestRunner;
const bodyOf = Runner.getTestFn ?? (await former("suite")).getFn;

const testsIn = (suite) => suite.tasks.flatMap((task) => (task.tasks ? testsIn(task) : [task]));
const suitesAround = ({ suite }) =>
  suite && !suite.filepath ? [...suitesAround(suite), suite] : [];
const titleOf = (test) => [...suitesAround(test), test].map(({ name }) => name).join(" ");
const failure = ([error]) => ({ message: String(error.message), trace: error.stack });

export default class extends Runner {
  #names = new Map();
  #started = new WeakSet();
  #threw = false;

  #start(test) {
    this.#started.add(test);
    recorder.start(this.#names.get(test), [test.file, ...suitesAround(test)]);
  }

  /** A test that skips itself as it runs gets no `onAfterRunTask`. */
  #settle() {
    recorder.end("skipped");
  }

  async onBeforeRunSuite(suite) {
    this.#settle();
    await super.onBeforeRunSuite?.(suite);
    if (suite.filepath) {
      this.#names = recorder.nameTests(suite.projectName, suite.filepath, testsIn(suite), titleOf);
      for (const [test, name] of this.#names) {
        if (recorder.skips(name)) test.mode = "skip";
        if (test.mode !== "run" && test.mode !== "queued") {
          this.#started.add(test);
          recorder.skip(name);
        }
      }
      this.#reportErrors(suite);
    }
    // Tests that overlap could not be told apart.
    for (const task of suite.tasks) task.concurrent = false;
    recorder.handOver(suite);
  }

  async onBeforeRunTask(test) {
    this.#settle();
    await super.onBeforeRunTask?.(test);
    if (test.mode !== "run" && test.mode !== "queued") return;
    this.#start(test);
    if (test.result?.state === "fail") recorder.end("failed", failure(test.result.errors));
  }

  async runTask(test) {
    try {
      await bodyOf(test)();
    } catch (error) {
      recorder.keep();
      this.#threw = true;
      throw error;
    }
  }

  /** Vitest has just called every getter of the error, and those lines would look guilty. */
  async onTaskFinished(test) {
    if (this.#threw) recorder.discard();
    this.#threw = false;
    await super.onTaskFinished?.(test);
  }

  async onAfterRunTask(test) {
    const { state, errors } = test.result;
    if (state === "fail") recorder.end("failed", failure(errors ?? [{ message: "Failed" }]));
    else recorder.end(state === "pass" ? "passed" : "skipped");
    await super.onAfterRunTask?.(test);
  }

  async onAfterRunSuite(suite) {
    this.#settle();
    this.#reportErrors(suite);
    await super.onAfterRunSuite?.(suite);
  }

  /** A failed `beforeAll` fails the tests that it kept from running, as it does in Jest. */
  #reportErrors(suite) {
    const errors = suite.result?.errors;
    if (!errors?.length) return;
    const kept = testsIn(suite).filter((test) => !this.#started.has(test));
    for (const test of kept) {
      this.#start(test);
      recorder.end("failed", failure(errors));
    }
    if (kept.length === 0) {
      const [{ stack, message }] = errors;
      recorder.write("broken", { path: suite.file.filepath, message: String(stack ?? message) });
    }
  }
}
