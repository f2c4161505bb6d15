// A reporter that sets Vitest up, and a test runner that reads V8's counters around each test.
const { watch, watchNodeAssert } = require("./assertions.cjs");
const { needs, only, skips } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const { startCounting } = require("./v8-lines.cjs");
const watchdog = require("./watchdog.cjs");

/** @import { Vitest } from "./types" */

/** @type {(suite: Vitest.Suite) => Vitest.Test[]} */
const testsIn = (suite) => suite.tasks.flatMap((it) => ("tasks" in it ? testsIn(it) : [it]));
/** @type {(task: Vitest.Task) => Vitest.Suite[]} */
const suitesAround = ({ suite }) =>
  suite && !suite.filepath ? [...suitesAround(suite), suite] : [];
/** @param {Vitest.Test} test */
const titleOf = (test) => [...suitesAround(test), test].map(({ name }) => name).join(" ");
/** @param {Vitest.Task} task */
const failure = ({ result }) => recorder.failure(result?.errors?.[0] ?? "Failed");
/** @param {Vitest.Test} test */
const isToRun = ({ mode }) => mode === "run" || mode === "queued";

/** @param {string} runnerFile */
const reporter = (runnerFile) =>
  class {
    /** @param {Vitest.Main} vitest */
    onInit({ projects, config: { sequence } }) {
      for (const { config } of projects) config.runner = runnerFile;
      if (!only) return;
      sequence.sequencer = class extends sequence.sequencer {
        /** @param {Vitest.Specification[]} files */
        sort(files) {
          return super.sort(files.filter((file) => needs(file.moduleId ?? file[1])));
        }
      };
    }
  };

/**
 * @param {Vitest.RunnerClass} Runner
 * @param {(test: Vitest.Test) => () => unknown} bodyOf
 * @param {{ Assertion: Function }} chai On which `expect` is built.
 */
function runner(Runner, bodyOf, chai) {
  watch(chai.Assertion.prototype, "assert");
  watchNodeAssert();
  watchdog.start();
  startCounting();
  return class extends Runner {
    /** @type {Map<Vitest.Test, string>} */
    #names = new Map();
    #started = new WeakSet();
    #threw = false;

    /** @param {Vitest.WorkerConfig} config */
    constructor(config) {
      super(config);
      // Vitest 5 leaves a module's source map out unless it believes that a debugger is attached.
      if (config.inspector) config.inspector.openInMainProcess = true;
    }

    /** @param {Vitest.Test} test */
    #start(test) {
      this.#started.add(test);
      recorder.start(String(this.#names.get(test)), [test.file, ...suitesAround(test)]);
    }

    /** A test that skips itself as it runs gets no `onAfterRunTask`. */
    #settle() {
      recorder.end("skipped");
    }

    /** @param {Vitest.Suite} suite */
    async onBeforeRunSuite(suite) {
      this.#settle();
      await super.onBeforeRunSuite?.(suite);
      if (suite.filepath) {
        const tests = testsIn(suite);
        this.#names = recorder.nameTests(suite.projectName, suite.filepath, tests, titleOf);
        for (const [test, name] of this.#names) {
          if (skips(name)) test.mode = "skip";
          if (isToRun(test)) continue;
          this.#started.add(test);
          recorder.skip(name);
        }
        this.#reportErrors(suite);
      }
      // Tests that overlap could not be told apart.
      for (const task of suite.tasks) task.concurrent = false;
      recorder.handOver(suite);
    }

    /** @param {Vitest.Test} test */
    async onBeforeRunTask(test) {
      this.#settle();
      await super.onBeforeRunTask?.(test);
      if (!isToRun(test)) return;
      this.#start(test);
      if (test.result?.state === "fail") recorder.end("failed", failure(test));
    }

    /** @param {Vitest.Test} test */
    async runTask(test) {
      try {
        await bodyOf(test)();
      } catch (error) {
        recorder.keep();
        this.#threw = true;
        throw error;
      }
    }

    /**
     * Vitest has just called every getter of the error, and those lines would look guilty.
     * @param {Vitest.Test} test
     */
    async onTaskFinished(test) {
      if (this.#threw) recorder.discard();
      this.#threw = false;
      await super.onTaskFinished?.(test);
    }

    /** @param {Vitest.Test} test */
    async onAfterRunTask(test) {
      const state = test.result?.state;
      if (state === "fail") recorder.end("failed", failure(test));
      else recorder.end(state === "pass" ? "passed" : "skipped");
      await super.onAfterRunTask?.(test);
    }

    /** @param {Vitest.Suite} suite */
    async onAfterRunSuite(suite) {
      this.#settle();
      this.#reportErrors(suite);
      recorder.handOver();
      await super.onAfterRunSuite?.(suite);
    }

    /**
     * A failed `beforeAll` fails the tests that it kept from running, as it does in Jest.
     * @param {Vitest.Suite} suite
     */
    #reportErrors(suite) {
      if (!suite.result?.errors?.length) return;
      const kept = testsIn(suite).filter((test) => !this.#started.has(test));
      for (const test of kept) {
        this.#start(test);
        recorder.end("failed", failure(suite));
      }
      if (kept.length === 0)
        recorder.broken(String((suite.file ?? suite).filepath), failure(suite));
    }
  };
}

module.exports = { reporter, runner };
