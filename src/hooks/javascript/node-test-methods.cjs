// Turns the life of node:test's tests, suites and hooks into the recorder's calls.
const { isInShard, nameOfFile, only, skips } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const { failure } = require("./v8-lines.cjs");
const watchdog = require("./watchdog.cjs");

/** @import { NodeTest } from "./types" */

const CANCELLED = "The test did not finish before its parent, and was cancelled.";

/** @type {(test: NodeTest) => NodeTest[]} */
const groupsAround = ({ parent }) => (parent ? [...groupsAround(parent), parent] : []);
/** @param {NodeTest} test */
const isSuite = (test) => test.constructor.name === "Suite";
/** Node wraps what a test throws in an error of its own. @param {NodeTest} test */
const causeOf = ({ error }) => (error?.code === "ERR_TEST_FAILURE" && error.cause) || error;

/**
 * @param {NodeTest} prototype
 * @param {(test: NodeTest) => string} fileOf
 */
function wrap(prototype, fileOf) {
  const { start, run, runInAsyncScope, postRun } = prototype;
  const number = recorder.numbering();
  /** @type {WeakMap<NodeTest, string>} */
  const names = new WeakMap();
  /** Tests that have been recorded, or are not to be. */
  const settled = new WeakSet();
  /** @type {NodeTest | undefined} */
  let running;
  let isLoading = true;
  let anyFailed = false;

  /** @type {(test: NodeTest) => string} */
  function nameOf(test) {
    const { parent } = test;
    const prefix = parent?.parent ? `${nameOf(parent)} > ` : `${nameOfFile(fileOf(test))}::`;
    const name = names.get(test) ?? number(prefix + test.name);
    names.set(test, name);
    return name;
  }

  /** @param {NodeTest} test */
  function isLeftOut(test) {
    const name = nameOf(test);
    if (!isInShard(fileOf(test))) return true;
    if (!only) return skips(name);
    // A test needs those around it, and may wait for those inside it.
    const isRelated = (/** @type {string} */ it) =>
      it === name || it.startsWith(`${name} > `) || name.startsWith(`${it} > `);
    return ![...only].some(isRelated);
  }

  function finishLoading() {
    if (isLoading) recorder.loaded();
    isLoading = false;
  }

  /** @param {NodeTest} test */
  function begin(test) {
    finishLoading();
    if (running) recorder.becomeGroup(running);
    recorder.start(nameOf(test), [...groupsAround(test), test]);
    running = test;
  }

  /**
   * @param {NodeTest} test
   * @param {unknown} error
   */
  function finish(test, error) {
    if (running !== test) begin(test);
    running = undefined;
    if (test.skipped && !error) recorder.end("skipped");
    else if (test.isTodo) recorder.end("skipped");
    else if (!error) recorder.end("passed");
    else recorder.end("failed", failure(error));
    anyFailed ||= Boolean(error) && !test.isTodo;
  }

  /**
   * A test with subtests is their set-up, and counts itself only if it fails by itself.
   * @param {NodeTest} test
   * @param {unknown} error
   */
  function settle(test, error) {
    if (settled.has(test) || test.filtered) return;
    settled.add(test);
    const cut = test.subtests.filter((it) => !settled.has(it) && !it.filtered && !isLeftOut(it));
    if (!test.skipped) for (const subtest of cut) settle(subtest, error || CANCELLED);
    const isExplained = cut.length > 0 || !error;
    if (isSuite(test)) {
      if (!isExplained) recorder.broken(fileOf(test), failure(error));
      if (!running) recorder.handOver();
    } else if (test.subtests.length === 0 || !isExplained) {
      finish(test, error);
    } else if (running === test) {
      recorder.becomeGroup(test);
      running = undefined;
    }
  }

  // Tests that overlap could not be told apart.
  prototype.hasConcurrency = function () {
    return this.activeSubtests === 0;
  };
  prototype.start = function () {
    if (isLeftOut(this)) {
      settled.add(this);
      Object.assign(this, { skipped: true, fn: () => {}, subtests: [] });
      Object.assign(this.hooks, { before: [], after: [] });
    }
    return start.call(this);
  };
  prototype.run = function () {
    if (this.parent && !settled.has(this)) {
      recorder.announce([nameOf(this)]);
      begin(this);
    } else if (this.hookType === "before" && !running) {
      finishLoading();
      recorder.handOver(this.parentTest);
    } else if (this.hookType === "after" && !running) {
      recorder.handOver();
    }
    return run.call(this);
  };
  prototype.runInAsyncScope = function (body, self, ...given) {
    // The second argument is a callback, with which the test ends later.
    if (given.length > 1) watchdog.start();
    const watched = () => watchdog.call(() => body.apply(self, given));
    return running
      ? runInAsyncScope.call(this, watched)
      : runInAsyncScope.call(this, body, self, ...given);
  };
  prototype.postRun = function (...given) {
    const { parent } = this;
    if (parent) settle(this, this.passed ? undefined : causeOf(this));
    // The test around it goes on, and may yet fail or hang.
    const outer = groupsAround(this).findLast((it) => it.parent && !isSuite(it));
    if (outer && !running && !settled.has(outer)) begin(outer);
    return postRun.apply(this, given);
  };
  return { isRunning: () => running !== undefined, anyFailed: () => anyFailed };
}

module.exports = { wrap };
