// Writes each test's outcome and lines to the journal of `suspectra run`, for Jest and Vitest.
const fs = require("node:fs");
const path = require("node:path");
const { isMainThread, Worker } = require("node:worker_threads");

const plan = JSON.parse(fs.readFileSync(process.env.SUSPECTRA_PLAN, "utf8"));
const done = new Set(plan.done);
/** Whether this launch of the runner leaves a test out. */
const skips = (test) => (plan.only ? !plan.only.includes(test) : done.has(test));
const journal = path.join(plan.journal, `${process.pid}-${process.hrtime.bigint()}.jsonl`);
const descriptor = fs.openSync(journal, "a");
// Tests replace these with fakes.
const { writeSync } = fs;
const { uptime, kill } = process;

/** Odd while a test runs. The watchdog's thread reads it. */
const turn = new Int32Array(new SharedArrayBuffer(4));
/** What the lines now running belong to: a test, or a group whose `beforeAll` hooks run. */
let owner;
let running;
/** Whether a test file is being loaded. */
let isLoading = true;
let takeLines = () => ({});
const groupLines = new WeakMap();

function write(event, fields) {
  const wellFormed = (_, value) =>
    typeof value === "string" ? Buffer.from(value).toString() : value;
  const { covered, ...rest } = fields;
  const safe = JSON.parse(JSON.stringify(rest, wellFormed));
  writeSync(descriptor, `${JSON.stringify({ event, ...safe, covered })}\n`);
}

/** Names the tests of one file, numbering those that share a title. */
function nameTests(project, file, tests, titleOf) {
  const relative = path.relative(plan.root, file).replaceAll(path.sep, "/");
  const prefix = project ? `[${project}] ${relative}` : relative;
  const seen = new Map();
  const names = new Map();
  for (const test of tests) {
    const title = Buffer.from(titleOf(test)).toString();
    const count = (seen.get(title) ?? 0) + 1;
    seen.set(title, count);
    names.set(test, `${prefix}::${title}${count > 1 ? ` #${count}` : ""}`);
  }
  isLoading = true;
  owner = undefined;
  write("planned", { tests: [...names.values()] });
  return names;
}

function handOver(next) {
  const lines = takeLines();
  if (owner) groupLines.set(owner, lines);
  else if (isLoading) write("loaded", { covered: lines });
  isLoading = false;
  owner = next;
}

/** `groups` are those around the test: what their `beforeAll` hooks ran counts for it too. */
function start(test, groups) {
  handOver(undefined);
  write("start", { test });
  running = { test, groups, started: uptime(), earlier: [] };
  Atomics.add(turn, 0, 1);
}

function end(outcome, error = {}) {
  if (!running) return;
  const { test, groups, started, earlier } = running;
  running = undefined;
  Atomics.add(turn, 0, 1);
  const runtime = uptime() - started;
  const covered = takeLines();
  for (const more of [...earlier, ...groups.map((group) => groupLines.get(group) ?? {})]) {
    for (const [file, lines] of Object.entries(more)) {
      covered[file] = lines.concat(covered[file] ?? []);
    }
  }
  const repeated = outcome === "failed" ? repeatedIn(covered) : undefined;
  write("end", { test, outcome, runtime, covered, repeated, ...error });
}

/** A line that ran more than once is listed more than once. */
function repeatedIn(covered) {
  const repeats = (lines) => [...lines].sort().filter((line, at, all) => line === all[at - 1]);
  return Object.fromEntries(Object.entries(covered).map(([file, lines]) => [file, repeats(lines)]));
}

function skip(test) {
  if (!skips(test)) write("end", { test, outcome: "skipped", covered: {} });
}

/** A thread of its own interrupts an endless loop, so that the test's lines can be saved. */
function startWatchdog() {
  process[Symbol.for("suspectra.timeout")] = () => {
    if (!running) return;
    end("failed", { cut_short: "timeout", trace: new Error("Still running").stack });
    kill(process.pid, "SIGKILL");
  };
  const workerData = { turn, timeout: plan.timeout };
  new Worker(path.join(__dirname, "watchdog.cjs"), { workerData, execArgv: [], env: {} }).unref();
}

if (isMainThread) startWatchdog();
process.on("exit", () => end("failed", { cut_short: "crash" }));

module.exports = {
  skips,
  /** Whether a test file has ended the runner before. */
  isFatal: (file) => plan.fatal.includes(file),
  write,
  nameTests,
  handOver,
  start,
  end,
  skip,
  /** Keeps the running test's lines so far, so that `discard` drops only those that follow. */
  keep: () => running?.earlier.push(takeLines()),
  discard: () => takeLines(),
  readLinesWith(take) {
    takeLines = take;
  },
};
