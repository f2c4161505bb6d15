// Loaded with `node --test --require`, it makes each of tape's tests one of node:test, which
// `suspectra run` can record. Tape still runs them, and judges their assertions.

const assert = require("node:assert");
const Module = require("node:module");
const path = require("node:path");

function adapt() {
  const tape = Module.createRequire(path.resolve("package.json"))("tape");
  const nodeTest = require("node:test");
  const { run, test: addSubtest } = tape.Test.prototype;
  const parents = new WeakMap();
  const contexts = new WeakMap();

  function runToEnd(test, context) {
    contexts.set(test, context);
    let failure;
    test.on("result", ({ ok, todo, name, expected, actual, error }) => {
      // So that the hook counts it.
      if (!failure && ok !== undefined) assert.equal(true, true);
      if (ok !== false || todo || failure) return;
      failure = new assert.AssertionError({ operator: "deepStrictEqual", actual, expected });
      const frames = String(error?.stack)
        .split("\n")
        .filter((line) => /^\s+at /.test(line));
      failure.stack = [`${name}: ${failure.message}`, ...frames].join("\n");
    });
    return new Promise((resolve, reject) => {
      test.once("end", () => (failure ? reject(failure) : resolve()));
      try {
        run.call(test);
      } catch (error) {
        failure ??= error;
        test.emit("end");
      }
    });
  }

  // Tape starts the next test as soon as one ends, which is before node:test has heard of it.
  const subtests = new WeakMap();
  tape.Test.prototype.test = function (...parts) {
    addSubtest.apply(this, parts);
    parents.set(this._progeny.at(-1), this);
  };
  tape.Test.prototype.run = function () {
    const parent = parents.get(this);
    let hasStarted = false;
    const body = (context) => ((hasStarted = true), whole(this, context));
    const done = contexts.get(parent).test(this.name, { skip: Boolean(this._skip) }, body);
    subtests.set(parent, done);
    done.then(() => hasStarted || run.call(Object.assign(this, { _skip: true })));
  };
  const whole = (test, context) => runToEnd(test, context).finally(() => subtests.get(test));

  const declare = (...parts) => {
    const test = new tape.Test(...parts);
    nodeTest(test.name, { skip: Boolean(test._skip) }, (context) => whole(test, context));
  };
  Object.assign(declare, { test: declare, Test: tape.Test, skip() {} });
  Object.values(require.cache).find((it) => it.exports === tape).exports = declare;
}

if (process.env.NODE_TEST_CONTEXT) adapt();
