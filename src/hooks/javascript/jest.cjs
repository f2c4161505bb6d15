// Jest's own test runner, with a listener that reads Istanbul's counters around each test.
const { createRequire, SourceMap } = require("node:module");
const recorder = require("./recorder.cjs");

// The module that loads this one is part of Jest, so the runner of the same version is near it.
const nearJest = createRequire(module.parent.filename);
const loaded = nearJest("jest-circus/runner");
const circus = loaded.default ?? loaded;

/** For each instrumented file, its counters' ids with their source lines. */
const statementsByHash = new Map();

function describeFile({ path, statementMap, fnMap, inputSourceMap }) {
  // A transformer that cannot instrument, such as ts-jest, leaves positions in its own output.
  const map = inputSourceMap && new SourceMap(inputSourceMap);
  const lineOf = ({ line, column }) =>
    map ? map.findEntry(line - 1, column ?? 0).originalLine + 1 : line;
  const statements = Object.entries(statementMap)
    .map(([id, { start }]) => [id, lineOf(start)])
    .filter(([, line]) => line > 0);
  const functions = Object.values(fnMap)
    .map(({ name, loc, decl }) => ({ name, start: lineOf(decl.start), end: lineOf(loc.end) }))
    .filter(({ name, start, end }) => start <= end && !name.startsWith("(anonymous"));
  recorder.write("file", { path, lines: statements.map(([, line]) => line), functions });
  return statements;
}

function takeLines(coverage) {
  const covered = {};
  for (const file of Object.values(coverage ?? {})) {
    const key = file.path + file.hash;
    if (!statementsByHash.has(key)) statementsByHash.set(key, describeFile(file));
    for (const [id, line] of statementsByHash.get(key)) {
      if (file.s[id] > 0) {
        (covered[file.path] ??= []).push(...(file.s[id] > 1 ? [line, line] : [line]));
        file.s[id] = 0;
      }
    }
  }
  return covered;
}

const testsIn = (block) => block.children.flatMap((c) => (c.children ? testsIn(c) : [c]));
const blocksAround = ({ parent }) => (parent ? [...blocksAround(parent), parent] : []);
const titleOf = (test) => [...blocksAround(test).slice(1), test].map(({ name }) => name).join(" ");

function failure([first]) {
  const [thrown, origin] = Array.isArray(first) ? first : [first];
  return { message: String(thrown?.message ?? thrown), trace: thrown?.stack ?? origin?.stack };
}

function listener(project, testPath) {
  let names;
  return (event, state) => {
    if (event.name === "run_start") {
      // Tests that overlap could not be told apart.
      state.maxConcurrency = 1;
      names = recorder.nameTests(project, testPath, testsIn(state.rootDescribeBlock), titleOf);
      for (const [test, name] of names) if (recorder.skips(name)) test.mode = "skip";
    } else if (event.name === "run_describe_start") {
      recorder.handOver(event.describeBlock);
    } else if (event.name === "test_start") {
      recorder.start(names.get(event.test), blocksAround(event.test));
    } else if (event.name === "test_skip" || event.name === "test_todo") {
      recorder.end("skipped");
    } else if (event.name === "test_done") {
      const { errors } = event.test;
      if (errors.length > 0) recorder.end("failed", failure(errors));
      else recorder.end("passed");
    }
  };
}

module.exports = async (globalConfig, config, environment, runtime, testPath, ...rest) => {
  if (recorder.isFatal(testPath)) throw new Error("This file has ended Jest before.");
  // With --bail, Jest ends its workers in the middle of files that did nothing wrong.
  if (!globalConfig.bail) recorder.write("enter", { path: testPath });
  recorder.readLinesWith(() => takeLines(environment.global?.__coverage__));
  const record = listener(config.displayName?.name, testPath);
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event, state) => {
    record(event, state);
    return own?.(event, state);
  };
  const broken = (message) => recorder.write("broken", { path: testPath, message });
  try {
    const result = await circus(globalConfig, config, environment, runtime, testPath, ...rest);
    if (result.testExecError) broken(result.failureMessage ?? "");
    return result;
  } catch (error) {
    broken(String(error?.stack ?? error));
    throw error;
  } finally {
    recorder.write("leave", { path: testPath });
  }
};
