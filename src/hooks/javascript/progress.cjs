// In an experiment: how far a failing test got, and what it compared.
const { inspect } = require("node:util");

const LONGEST_VALUE = 20_000;
let assertions = 0;

/** @returns {number | undefined} How often the condition of a flip was evaluated since the last call. */
const takeTurns = () => Reflect.get(globalThis, "__suspectraTurn")?.take();

function begin() {
  assertions = 0;
  takeTurns();
}

/**
 * @param {string} test
 * @param {string} trace
 */
function atFailure(test, trace) {
  const file = `${test.split("::")[0]?.split(/[ /]/).at(-1)}:`;
  const frame = trace.split("\n").findLast((line) => line.includes(file));
  return { steps: [assertions, parseInt(frame?.split(file)[1] ?? "") || 0], turns: takeTurns() };
}

/** @param {any} thrown */
function compared(thrown) {
  const values = Object(thrown?.matcherResult ?? thrown);
  if (!("actual" in values)) return undefined;
  const show = (/** @type {unknown} */ value) =>
    typeof value === "string" ? value : inspect(value, { depth: 8, sorted: true });
  return [values.actual, values.expected].map((value) => show(value).slice(0, LONGEST_VALUE));
}

module.exports = { begin, atFailure, compared, noteAssertion: () => assertions++ };
