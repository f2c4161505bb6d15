// The source lines that ran, from V8's block counters. A line has run when any word on it has.
const { Session } = require("node:inspector");
const { setFlagsFromString } = require("node:v8");
const { experiment } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const { countLine, ranIn } = require("./sample.cjs");
const { pointsOf } = require("./v8-points.cjs");
const { projectFile, read, sourceOf } = require("./v8-sources.cjs");

/** @import { Profiler } from "node:inspector" */
/** @import { Ending, Point, Sample, Source } from "./types" */

const session = new Session();
/** @type {Map<string, { points: Point[], counts: Uint32Array } | undefined>} */
const scripts = new Map();
/**
 * Compiled files that run as they are. Stack traces name those, and not their source.
 * @type {Map<string, Source>}
 */
const built = new Map();

/**
 * A session on its own thread answers before `post` returns.
 * @param {string} method
 * @param {object} [parameters]
 * @returns {any}
 */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (error, result) => {
    if (error) throw error;
    answer = result;
  });
  return answer;
}

/** Code that is loaded before this call has no block counters. */
function startCounting() {
  recorder.readLinesWith(takeSample);
  if (experiment) return;
  session.connect();
  ask("Profiler.enable");
  ask("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  // V8 does not count calls of an optimized function, and leaves it out unless it has a branch.
  setFlagsFromString("--no-opt");
  setFlagsFromString("--no-maglev");
}

let canAskForCode = false;

/** @param {string} scriptId */
function codeOf(scriptId) {
  if (!canAskForCode) {
    ask("Debugger.enable");
    ask("Debugger.setSkipAllPauses", { skip: true });
    canAskForCode = true;
  }
  return /** @type {string} */ (ask("Debugger.getScriptSource", { scriptId }).scriptSource);
}

/** @param {Profiler.ScriptCoverage} script */
function describe({ scriptId, url, functions }) {
  const file = projectFile(url);
  if (!file) return undefined;
  const text = read(file);
  // The debugger is slow to start, and most code runs as it was written.
  const isUnchanged = functions[0]?.ranges[0]?.endOffset === text.length;
  const source = sourceOf(file, text, isUnchanged ? text : codeOf(scriptId));
  if (!source) return undefined;
  if (source.isBuilt) built.set(file, source);
  const points = pointsOf(source);
  return { points, counts: new Uint32Array(points.length) };
}

/**
 * The first point that is not before an offset.
 * @param {Point[]} points
 * @param {number} offset
 */
function indexAt(points, offset) {
  let [low, high] = [0, points.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (/** @type {Point} */ (points[middle]).offset < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {Sample} sample
 * @param {{ points: Point[], counts: Uint32Array }} script
 * @param {Profiler.FunctionCoverage[]} functions
 */
function addScript(sample, { points, counts }, functions) {
  /** @type {{ from: number, to: number }[]} */
  const spans = [];
  // V8 lists a range after those around it, so the innermost is painted last.
  for (const { ranges } of functions) {
    for (const { startOffset, endOffset, count } of ranges) {
      const from = indexAt(points, startOffset);
      const to = indexAt(points, endOffset);
      counts.fill(count, from, to);
      if (count > 0) spans.push({ from, to });
    }
  }
  let at = 0;
  /** @type {Point | undefined} */
  let last;
  for (const { from, to } of spans.sort((a, b) => a.from - b.from)) {
    for (at = Math.max(at, from); at < to; at++) {
      const count = counts[at];
      if (!count) continue;
      const point = /** @type {Point} */ (points[at]);
      const { file, line, fork } = point;
      if (fork) {
        const taken = counts[indexAt(points, fork.taken)] ?? 0;
        const { ways } = ranIn(sample, file);
        if (taken > 0) ways.push(fork.ways[0]);
        if (taken < count) ways.push(fork.ways[1]);
      } else if (line && (line !== last?.line || file !== last.file || count !== counts[at - 1])) {
        countLine(ranIn(sample, file), line, count);
      }
      last = point;
    }
  }
  counts.fill(0);
}

function takeSample() {
  /** @type {Sample} */
  const sample = new Map();
  /** @type {Profiler.ScriptCoverage[]} */
  const covered = ask("Profiler.takePreciseCoverage").result;
  for (const script of covered) {
    if (!scripts.has(script.scriptId)) scripts.set(script.scriptId, describe(script));
    const known = scripts.get(script.scriptId);
    if (known) addScript(sample, known, script.functions);
  }
  return sample;
}

/**
 * As the recorder's, with a trace that names the source of compiled files.
 * @param {unknown} thrown
 * @returns {Ending}
 */
function failure(thrown) {
  const ending = recorder.failure(thrown);
  const trace = ending.trace?.replace(/([^\s(]+):(\d+):(\d+)/g, (frame, url, line, column) => {
    const place = built.get(projectFile(url) ?? "")?.placeOf(line - 1, column - 1);
    return place ? `${place.file}:${place.line}` : frame;
  });
  return { ...ending, trace };
}

module.exports = { startCounting, failure };
