// Interrupts a test that is overdue, even in an endless loop, so that its lines can be saved.
const path = require("node:path");
const { Script } = require("node:vm");
const { experiment, plan } = require("./plan.cjs");

const TIMEOUT = Symbol.for("suspectra.timeout");
const CALL = Symbol.for("suspectra.call");

/** Odd while a test runs. */
const turn = new Int32Array(new SharedArrayBuffer(4));
let hasThread = false;

/** Starts a thread that watches every test from now on. */
function start() {
  const { isMainThread, Worker } = require("node:worker_threads");
  if (!plan || experiment || hasThread || !isMainThread) return;
  hasThread = true;
  const options = { workerData: { turn, timeout: plan.timeout }, execArgv: [], env: {} };
  new Worker(path.join(__dirname, "watchdog-thread.cjs"), options).unref();
}

const caller = new Script('process[Symbol.for("suspectra.call")]()');

/**
 * Watches one call. That spares a short-lived process the thread, which costs about as much as
 * starting Node, until a test goes on after its call has returned.
 * @param {() => unknown} body
 */
function call(body) {
  if (!plan || experiment || hasThread) return body();
  Reflect.set(process, CALL, body);
  const timeout = Math.min(Math.ceil(plan.timeout * 1000), 2 ** 32 - 1);
  try {
    const result = caller.runInThisContext({ timeout, displayErrors: false });
    if (result?.then) start();
    return result;
  } catch (error) {
    // A test may have run a script of its own under a shorter limit.
    const isOurs = Object(error).message === `Script execution timed out after ${timeout}ms`;
    if (isOurs) Reflect.get(process, TIMEOUT)();
    throw error;
  }
}

module.exports = {
  start,
  call,
  /** A test starts or ends. */
  turn: () => Atomics.add(turn, 0, 1),
  /** @param {() => void} giveUp */
  onTimeout: (giveUp) => Reflect.set(process, TIMEOUT, giveUp),
};
