// Jest's own test runner, with a listener that reads Istanbul's counters around each test.
const { createRequire } = require("node:module");
const { watch } = require("./assertions.cjs");
const { takeSample } = require("./istanbul-lines.cjs");
const { write } = require("./journal.cjs");
const { experiment, isFatal, needs, skips } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const watchdog = require("./watchdog.cjs");

/** @import { Circus } from "./types" */

/** @type {(block: Circus.Block) => Circus.Test[]} */
const testsIn = (block) => block.children.flatMap((it) => ("children" in it ? testsIn(it) : [it]));
/** @type {(inner: Circus.Block | Circus.Test) => Circus.Block[]} */
const blocksAround = ({ parent }) => (parent ? [...blocksAround(parent), parent] : []);
/** @param {Circus.Test} test */
const titleOf = (test) => [...blocksAround(test).slice(1), test].map(({ name }) => name).join(" ");

/** @param {unknown} error Alone, or with an error that tells where the test was declared. */
function failure(error) {
  const [thrown, origin] = Array.isArray(error) ? error : [error];
  const ending = recorder.failure(thrown);
  return { ...ending, trace: ending.trace ?? origin?.stack };
}

/**
 * @param {string | undefined} project
 * @param {string} file
 * @returns {Circus.Listener}
 */
function listener(project, file) {
  /** @type {Map<Circus.Test, string>} */
  let names;
  return (event, state) => {
    if (event.name === "run_start") {
      // Tests that overlap could not be told apart.
      state.maxConcurrency = 1;
      names = recorder.nameTests(project, file, testsIn(state.rootDescribeBlock), titleOf);
      for (const [test, name] of names) if (skips(name)) test.mode = "skip";
    } else if (event.name === "run_describe_start") {
      recorder.handOver(event.describeBlock);
    } else if (event.name === "run_describe_finish") {
      recorder.handOver();
    } else if (event.name === "test_start") {
      recorder.start(String(names.get(event.test)), blocksAround(event.test));
    } else if (event.name === "test_skip" || event.name === "test_todo") {
      recorder.end("skipped");
    } else if (event.name === "test_done") {
      const { errors } = event.test;
      if (errors.length > 0) recorder.end("failed", failure(errors[0]));
      else recorder.end("passed");
    }
  };
}

/**
 * The module that loads this one is part of Jest, so the runner of the same version is near it.
 * @returns {Circus.Runner}
 */
function loadCircus() {
  const loaded = createRequire(Reflect.get(module, "parent").filename)("jest-circus/runner");
  return loaded.default ?? loaded;
}

/** @type {Circus.Runner} */
async function runFile(globalConfig, config, environment, runtime, file, ...rest) {
  const circus = loadCircus();
  if (isFatal(file)) throw new Error("This file has ended Jest before.");
  // With --bail, Jest ends its workers in the middle of files that did nothing wrong.
  if (!globalConfig.bail) write("enter", { path: file });
  recorder.readLinesWith(() => takeSample(environment.global?.__coverage__));
  watchdog.start();
  if (experiment && environment.global)
    Reflect.set(environment.global, "__suspectraTurn", Reflect.get(globalThis, "__suspectraTurn"));
  const record = listener(config.displayName?.name, file);
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event, state) => {
    if (event.name === "run_start") watch(environment.global, "expect");
    record(event, state);
    return own?.(event, state);
  };
  try {
    const result = await circus(globalConfig, config, environment, runtime, file, ...rest);
    if (result.testExecError) recorder.broken(file, { message: result.failureMessage ?? "" });
    return result;
  } catch (error) {
    recorder.broken(file, recorder.failure(error));
    throw error;
  } finally {
    write("leave", { path: file });
  }
}

/** @param {string[]} files */
async function filter(files) {
  const needed = files.filter(needs);
  // Jest 30 reads the paths, and earlier versions the objects.
  return { filtered: [...needed, ...needed.map((test) => ({ test }))] };
}

/**
 * Serves as `--filter` too. That is loaded once, before any worker, so it can start the journal.
 * @param {[string[]] | Parameters<Circus.Runner>} given
 */
module.exports = (...given) => Reflect.apply(given.length === 1 ? filter : runFile, null, given);
