// The source lines that ran, from Istanbul's counters.
const { SourceMap } = require("node:module");
const { describeFile } = require("./journal.cjs");
const { countLine, ranIn, wayNumbering } = require("./sample.cjs");

/** @import { IstanbulFile, Position, Sample } from "./types" */

/** @param {IstanbulFile} file */
function placeCounters({ path, statementMap, branchMap, fnMap, inputSourceMap }) {
  // A transformer that cannot instrument, such as ts-jest, leaves positions in its own output.
  const map = inputSourceMap && new SourceMap(inputSourceMap);
  const lineOf = (/** @type {Position} */ { line, column }) => {
    if (!map) return line;
    const entry = map.findEntry(line - 1, column ?? 0);
    return "originalLine" in entry ? entry.originalLine + 1 : 0;
  };
  const statements = Object.entries(statementMap)
    .map(([id, { start }]) => ({ id: Number(id), line: lineOf(start) }))
    .filter(({ line }) => line > 0);
  const nextWay = wayNumbering();
  const forks = Object.entries(branchMap)
    .map(([id, { loc, locations }]) => ({ id: Number(id), line: lineOf(loc.start), locations }))
    .filter(({ line }) => line > 0)
    .map(({ id, line, locations }) => ({ id, ways: locations.map(() => nextWay(line)) }));
  const functions = Object.values(fnMap)
    .map(({ name, loc, decl }) => ({ name, start: lineOf(decl.start), end: lineOf(loc.end) }))
    .filter(({ name, start, end }) => start > 0 && start <= end && !name.startsWith("(anonymous"));
  const lines = statements.map(({ line }) => line);
  describeFile(path, lines, functions);
  return { statements, forks };
}

/** @type {Map<string, ReturnType<typeof placeCounters>>} */
const placesByHash = new Map();

/**
 * Reads the counters, and sets them to zero.
 * @param {Record<string, IstanbulFile>} coverage
 */
function takeSample(coverage = {}) {
  /** @type {Sample} */
  const sample = new Map();
  for (const file of Object.values(coverage)) {
    const key = file.path + file.hash;
    const places = placesByHash.get(key) ?? placeCounters(file);
    placesByHash.set(key, places);
    for (const { id, line } of places.statements) {
      const count = file.s[id];
      if (!count) continue;
      countLine(ranIn(sample, file.path), line, count);
      file.s[id] = 0;
    }
    const ran = sample.get(file.path);
    if (!ran) continue;
    for (const { id, ways } of places.forks) {
      const counts = file.b[id] ?? [];
      if (!counts.some(Boolean)) continue;
      ran.ways.push(...ways.filter((_, at) => counts[at]));
      counts.fill(0);
    }
  }
  return sample;
}

module.exports = { takeSample };
