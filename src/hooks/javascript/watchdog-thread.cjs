// Calls back on the main thread, even inside an endless loop, once a test is overdue.
const { Session } = require("node:inspector");
const { workerData } = require("node:worker_threads");

/** @type {{ turn: Int32Array, timeout: number }} */
const shared = workerData;
let seen = 0;
let since = 0;
setInterval(() => {
  const turn = Atomics.load(shared.turn, 0);
  if (turn !== seen) {
    seen = turn;
    since = process.uptime();
  } else if (turn % 2 === 1 && process.uptime() - since > shared.timeout) {
    const session = new Session();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: 'process[Symbol.for("suspectra.timeout")]()' });
    since = Infinity;
  }
}, 100);
