// In a rerun of the failing tests, tells the recorder of each assertion, as its arguments have run.
const { syncBuiltinESMExports } = require("node:module");
const { plan } = require("./plan.cjs");
const recorder = require("./recorder.cjs");

/** Not `ok`, which words its failure by reading the line that called it. */
const COMPARISONS = /^(not)?(deep)?(strict)?equal$|^match$/i;

/**
 * @param {any} holder
 * @param {string} name
 */
function watch(holder, name) {
  if (!plan?.detail || typeof holder?.[name] !== "function") return;
  /** @type {ProxyHandler<Function>} */
  const handler = {
    apply(assertion, self, given) {
      recorder.noteAssertion();
      return Reflect.apply(assertion, self, given);
    },
  };
  Reflect.set(holder, name, new Proxy(holder[name], handler));
}

function watchNodeAssert() {
  if (!plan?.detail) return;
  const assert = require("node:assert");
  for (const name of Object.keys(assert).filter((key) => COMPARISONS.test(key))) {
    watch(assert, name);
    watch(assert.strict, name);
  }
  syncBuiltinESMExports();
}

/** For the copies of Chai that the test files have loaded with `require`. */
function watchChai() {
  if (!plan?.detail) return;
  for (const [file, loaded] of Object.entries(require.cache)) {
    if (/[\\/]chai[\\/](index|chai)\.js$/.test(file)) {
      watch(loaded?.exports.Assertion?.prototype, "assert");
    }
  }
}

module.exports = { watch, watchNodeAssert, watchChai };
