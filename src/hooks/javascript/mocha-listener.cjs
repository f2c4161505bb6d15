// Turns the events of one Mocha runner into the recorder's calls.
const { write } = require("./journal.cjs");
const { nameOfFile, skips } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const { failure } = require("./v8-lines.cjs");

/** @import { Ending, Mocha } from "./types" */

/** @type {(inner: Mocha.Runnable | Mocha.Suite) => Mocha.Suite[]} */
const suitesAround = ({ parent }) => (parent ? [...suitesAround(parent), parent] : []);
/** @type {(suite: Mocha.Suite) => Mocha.Suite[]} */
const suitesIn = (suite) => [suite, ...suite.suites.flatMap(suitesIn)];
/** @param {Mocha.Runnable} runnable */
const fileOf = (runnable) =>
  runnable.file ?? suitesAround(runnable).findLast(({ file }) => file)?.file ?? "mocha";
/** @type {(runnable: Mocha.Runnable, kind: string) => boolean} */
const isHook = ({ type, title }, kind) => type === "hook" && title.startsWith(`"${kind}"`);

/**
 * @param {Mocha.Runner} runner
 * @param {{ mayBail: boolean, isWanted: (file: string) => boolean }} options
 */
function listen(runner, { mayBail, isWanted }) {
  const number = recorder.numbering();
  /** @type {WeakMap<Mocha.Runnable, string>} */
  const names = new WeakMap();
  /**
   * Mocha says that a test has ended before its `afterEach` hooks run, so it stays open until
   * something else begins.
   * @type {{ test: Mocha.Runnable, isSkipped?: boolean, error?: Ending } | undefined}
   */
  let open;

  /**
   * Names the tests that have no name yet, and removes those that this launch leaves out.
   * @param {Mocha.Suite[]} suites
   */
  function select(suites) {
    /** @type {string[]} */
    const planned = [];
    for (const suite of suites) {
      if (!mayBail) suite._bail = false;
      suite.tests = suite.tests.filter((test) => {
        if (names.has(test)) return true;
        const name = number(`${nameOfFile(fileOf(test))}::${test.fullTitle()}`);
        if (skips(name) || !isWanted(fileOf(test))) return false;
        names.set(test, name);
        if (isChosen(test)) planned.push(name);
        return true;
      });
    }
    if (planned.length > 0) recorder.announce(planned);
  }

  /** @param {Mocha.Runnable} test */
  const isChosen = (test) => test.fullTitle().search(runner._grep) >= 0 !== Boolean(runner._invert);

  function close() {
    if (open?.error) recorder.end("failed", open.error);
    else if (open) recorder.end(open.isSkipped ? "skipped" : "passed");
    open = undefined;
  }

  /** @param {Mocha.Runnable} test */
  function begin(test) {
    // A retry is a copy of the test.
    if (open && !names.has(test)) return void (open.test = test);
    close();
    recorder.start(String(names.get(test)), suitesAround(test));
    open = { test };
  }

  /**
   * @param {Mocha.Runnable} runnable
   * @param {unknown} error
   */
  function fail(runnable, error) {
    const isAroundEach = isHook(runnable, "before each") || isHook(runnable, "after each");
    if (open && (runnable === open.test || isAroundEach)) {
      recorder.keep();
      open.error ??= failure(error);
    } else if (isHook(runnable, "before all") && runnable.parent) {
      // It fails the tests that it keeps from running, as it does in Jest.
      select(suitesIn(runnable.parent));
      for (const test of suitesIn(runnable.parent).flatMap(({ tests }) => tests.filter(isChosen))) {
        begin(test);
        if (test.pending) recorder.end("skipped");
        else recorder.end("failed", failure(error));
      }
    } else {
      recorder.broken(fileOf(runnable), failure(error));
    }
  }

  /** @type {string | undefined} */
  let entered;
  /** @param {string} [file] Whose shared hook now runs, and is to blame if Mocha dies. */
  function enter(file) {
    if (file === entered) return;
    if (entered) write("leave", { path: entered });
    if (file) write("enter", { path: file });
    entered = file;
  }

  const { emit, runTests } = runner;
  runner.emit = (event, subject, ...rest) => {
    const isShared = event === "hook" && /^"\w+ all"/.test(subject.title);
    if (isShared || ["suite", "suite end", "end"].includes(event)) close();
    if (isShared) {
      enter(fileOf(subject));
      recorder.handOver(isHook(subject, "before all") ? subject.parent : undefined);
    } else if (["test", "suite end"].includes(event)) enter();
    if (event === "test") begin(subject);
    else if (event === "fail") fail(subject, rest[0]);
    else if (event === "pending" && open?.test === subject) open.isSkipped = true;
    else if (event === "pending") recorder.skip(String(names.get(subject)));
    const isHeard = emit.call(runner, event, subject, ...rest);
    // The reporter has just described the error, and may have called the project's getters.
    if (event === "fail" && open) recorder.discard();
    return isHeard;
  };
  // A `before` hook can add tests.
  runner.runTests = (suite, done) => {
    select([suite]);
    runTests.call(runner, suite, done);
  };
  select(suitesIn(runner.suite));
  recorder.loaded();
}

module.exports = { listen };
