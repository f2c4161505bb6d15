// What ran between two readings of the counters.

/** @import { Ran, Sample } from "./types" */

/**
 * @param {Sample} sample
 * @param {string} file
 * @returns {Ran}
 */
function ranIn(sample, file) {
  const ran = sample.get(file) ?? { lines: new Map(), ways: [] };
  sample.set(file, ran);
  return ran;
}

/**
 * A line has run as often as the busiest part of it.
 * @param {Ran} ran
 * @param {number} line
 * @param {number} count
 */
function countLine({ lines }, line, count) {
  if (count > (lines.get(line) ?? 0)) lines.set(line, count);
}

/** Returns a function that numbers the ways out of each line, as `[line, way]`. */
function wayNumbering() {
  /** @type {Map<number, number>} */
  const counts = new Map();
  return (/** @type {number} */ line) => {
    const way = counts.get(line) ?? 0;
    counts.set(line, way + 1);
    return /** @type {[number, number]} */ ([line, way]);
  };
}

module.exports = { ranIn, countLine, wayNumbering };
