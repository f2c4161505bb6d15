// Shares out the lines that run among tests and their shared set-up, for every runner.
const { write } = require("./journal.cjs");
const { experiment, plan, nameOfFile, skips } = require("./plan.cjs");
const progress = require("./progress.cjs");
const watchdog = require("./watchdog.cjs");

/** @import { Ending, Outcome, Sample } from "./types" */

// Tests replace these with fakes.
const { uptime, kill } = process;

/** @type {{ test: string, groups: object[], started: number, samples: Sample[], cuts: number[] } | undefined} */
let running;
/** Owns the lines that count for no test. */
const NOBODY = {};
/**
 * Between tests, the group whose set-up runs. Reading the counters is slow, so this stays
 * undefined, and they stay unread, while one test simply follows another.
 * @type {object | undefined}
 */
let owner = NOBODY;
/** @type {WeakMap<object, Sample[]>} */
const setUps = new WeakMap();
let take = () => /** @type {Sample} */ (new Map());
let isRecording = false;

/**
 * Starts to record in this process.
 * @param {() => Sample} takeSample Gives what has run since its last call.
 */
function readLinesWith(takeSample) {
  if (!experiment) take = takeSample;
  if (isRecording) return;
  isRecording = true;
  watchdog.onTimeout(giveUp);
  process.on("exit", () => end("failed", { cut_short: "crash" }));
}

/** Saves the lines of a test that is overdue, from inside whatever it is stuck in. */
function giveUp() {
  if (!running) return;
  end("failed", { cut_short: "timeout", trace: new Error("Still running").stack });
  kill(process.pid, "SIGKILL");
}

/** Returns a function that numbers the names that it has had before. */
function numbering() {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return (/** @type {string} */ text) => {
    const name = Buffer.from(text).toString();
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} #${count}` : name;
  };
}

/**
 * Names the tests of a file that has just been loaded.
 * @template Test
 * @param {string | undefined} project
 * @param {string} file
 * @param {Test[]} tests
 * @param {(test: Test) => string} titleOf
 */
function nameTests(project, file, tests, titleOf) {
  const prefix = project ? `[${project}] ${nameOfFile(file)}` : nameOfFile(file);
  const number = numbering();
  const names = new Map(tests.map((test) => [test, number(`${prefix}::${titleOf(test)}`)]));
  announce([...names.values()]);
  loaded();
  return names;
}

/** @param {string[]} tests */
function announce(tests) {
  write("planned", { tests: tests.filter((test) => !plan?.only || !skips(test)) });
}

/** What has run until now was the loading of modules. */
function loaded() {
  write("loaded", { covered: merge([take()]).covered });
  owner = undefined;
}

/**
 * What runs from now on is the set-up of this group of tests, or else counts for no test.
 * @param {object} [group]
 */
function handOver(group = NOBODY) {
  if (owner === group) return;
  closeSetUp();
  owner = group;
}

function closeSetUp() {
  if (owner === NOBODY) take();
  else if (owner) addSetUp(owner, [take()]);
  owner = undefined;
}

/**
 * @param {object} group
 * @param {Sample[]} samples
 */
function addSetUp(group, samples) {
  setUps.set(group, [...(setUps.get(group) ?? []), ...samples.filter(({ size }) => size > 0)]);
}

/**
 * @param {string} test
 * @param {object[]} groups Those around the test. Their set-up counts for it too.
 */
function start(test, groups) {
  closeSetUp();
  write("start", { test });
  running = { test, groups, started: uptime(), samples: [], cuts: [] };
  progress.begin();
  watchdog.turn();
}

/**
 * The running test turns out to hold others, and what it has run is their set-up.
 * @param {object} group
 */
function becomeGroup(group) {
  if (!running) return;
  watchdog.turn();
  addSetUp(group, running.samples);
  write("group", { test: running.test });
  running = undefined;
  owner = group;
}

/**
 * @param {Outcome} outcome
 * @param {Ending} [ending]
 */
function end(outcome, ending) {
  if (!running) return;
  const { test, groups, started, samples, cuts } = running;
  running = undefined;
  watchdog.turn();
  const runtime = uptime() - started;
  samples.push(take());
  const setUp = groups.flatMap((group) => setUps.get(group) ?? []);
  const lines = merge([...setUp, ...samples], outcome === "failed");
  // An assertion that passed is one after which the test went on into the project's code.
  const isOwnCode = (/** @type {string} */ file) => !test.includes(`${nameOfFile(file)}::`);
  const goesOn = (/** @type {number} */ cut) =>
    samples.slice(cut).some((sample) => [...sample.keys()].some(isOwnCode));
  const cut = outcome === "failed" && cuts.length < MOST_CUTS ? cuts.findLast(goesOn) : undefined;
  const checked = cut && merge([...setUp, ...samples.slice(0, cut)]).covered;
  const trace = withoutHooks(ending?.trace);
  const reached = experiment && outcome === "failed" && progress.atFailure(test, trace ?? "");
  write("end", { test, outcome, runtime, ...lines, checked, ...ending, trace, ...reached });
  // The runner goes on to describe a failure, and may call the project's getters for that.
  if (outcome === "failed") owner = NOBODY;
}

/** @param {string | undefined} trace */
function withoutHooks(trace) {
  const isHook = (/** @type {string} */ line) =>
    /^\s+at /.test(line) && (plan ? line.includes(__dirname) : /suspectra-\w+\.[cm]js:/.test(line));
  return trace
    ?.split("\n")
    .filter((line) => !isHook(line))
    .join("\n");
}

/** Reading the counters is slow, and must not make a test with a loop of assertions time out. */
const MOST_CUTS = 100;

function noteAssertion() {
  progress.noteAssertion();
  if (!running || running.cuts.length === MOST_CUTS) return;
  running.cuts.push(running.samples.push(take()));
}

/**
 * @param {Sample[]} samples
 * @param {boolean} [countsRepeats]
 */
function merge(samples, countsRepeats) {
  /** @type {Record<string, number[]>} */
  const covered = {};
  /** @type {Record<string, [number, number][]>} */
  const allWays = {};
  /** @type {Record<string, number[]> | undefined} */
  const repeated = countsRepeats ? {} : undefined;
  for (const sample of samples) {
    for (const [file, { lines, ways }] of sample) {
      const earlier = covered[file] && new Set(covered[file]);
      const taken = [...lines.keys()];
      covered[file] = earlier ? [...earlier, ...taken.filter((it) => !earlier.has(it))] : taken;
      if (ways.length > 0) allWays[file] = allWays[file]?.concat(ways) ?? ways;
      if (!repeated) continue;
      const again = taken.filter((line) => lines.get(line) !== 1 || earlier?.has(line));
      repeated[file] = again.concat(repeated[file] ?? []);
    }
  }
  return { covered, ways: allWays, repeated };
}

/**
 * @param {unknown} thrown
 * @returns {Ending}
 */
function failure(thrown) {
  const { message = thrown, stack } = Object(thrown);
  const text = typeof message === "string" ? message : require("node:util").inspect(message);
  const compared = experiment && progress.compared(thrown);
  return { message: text, trace: typeof stack === "string" ? stack : undefined, compared };
}

module.exports = {
  readLinesWith,
  numbering,
  nameTests,
  announce,
  loaded,
  handOver,
  start,
  becomeGroup,
  noteAssertion,
  end,
  failure,
  /** @param {string} test */
  skip(test) {
    if (!skips(test)) write("end", { test, outcome: "skipped", covered: {} });
  },
  /**
   * @param {string} file
   * @param {Ending} why
   */
  broken: (file, { message, trace }) =>
    write("broken", { path: file, message: withoutHooks(trace) ?? message }),
  /** Keeps the running test's lines so far, so that `discard` drops only those that follow. */
  keep: () => running?.samples.push(take()),
  discard: () => take(),
};
