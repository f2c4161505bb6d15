// Runs tape or node:test files in one process, and writes each test's outcome and Istanbul coverage.
//
//   node per_test.cjs '{"files": [], "sources": [], "excluded": [], "output": "FOLDER"}'
//
// Only `sources` are measured. The packages that this file needs are those of the tested project.

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

const { files, sources, excluded, output } = JSON.parse(process.argv[2]);
const projectRequire = Module.createRequire(path.resolve("package.json"));
const results = [];
const timesNamed = new Map();
let running = null;

function instrumentSources() {
  const instrumenter = projectRequire("istanbul-lib-instrument").createInstrumenter({
    compact: false,
    // Traces must name the lines of the real source.
    generatorOpts: { retainLines: true },
  });
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (code, file, ...rest) {
    const name = path.relative(".", file);
    const text = sources.includes(name) ? instrumenter.instrumentSync(code, name) : code;
    return compile.call(this, text, file, ...rest);
  };
}

function begin(title) {
  for (const { s, f, b } of Object.values(globalThis.__coverage__ ?? {})) {
    // Not `for in`, since some tests add to Object.prototype.
    for (const counts of [s, f]) for (const id of Object.keys(counts)) counts[id] = 0;
    for (const counts of Object.values(b)) counts.fill(0);
  }
  const repeats = timesNamed.get(title) ?? 0;
  timesNamed.set(title, repeats + 1);
  running = { test: repeats ? `${title} (${repeats + 1})` : title, outcome: "passed" };
}

function fail(message, trace) {
  if (running && running.outcome === "passed") {
    const frames = String(trace ?? "").split("\n");
    const ownFrames = frames.filter((frame) => !frame.includes(__filename));
    Object.assign(running, { outcome: "failed", message, trace: ownFrames.join("\n") });
  }
}

function end() {
  if (running && !excluded.includes(running.test)) {
    results.push(running);
    if (sources.length > 0) {
      running.coverage = `${results.length}.json`;
      const text = JSON.stringify(globalThis.__coverage__ ?? {});
      fs.writeFileSync(path.join(output, running.coverage), text);
    }
  }
  running = null;
}

function watchTape(fileNow) {
  const { Test } = projectRequire("tape");
  const { inspect } = require("node:util");
  const { run, test: addSubtest } = Test.prototype;
  const titles = new WeakMap();
  let active = null;
  const crash = (error) => {
    fail(String(error), error?.stack);
    if (!active.ended) active.end();
  };
  // A subtest starts only when its parent's own code has ended, so it takes over from the parent.
  Test.prototype.run = function () {
    if (active?.assertCount === 0 && running?.outcome === "passed") running = null;
    end();
    active = this;
    if (!this._skip) begin(titles.get(this) ?? this.name);
    this.on("result", ({ ok, todo, name, expected, actual, error }) => {
      if (ok !== false || todo) return;
      fail(`${name}\nexpected: ${inspect(expected)}\nactual: ${inspect(actual)}`, error?.stack);
    });
    try {
      run.call(this);
    } catch (error) {
      crash(error);
    }
  };
  Test.prototype.test = function (...parts) {
    addSubtest.apply(this, parts);
    const subtest = this._progeny.at(-1);
    titles.set(subtest, `${titles.get(this)} > ${subtest.name}`);
  };
  const harness = projectRequire("tape").getHarness({ exit: false });
  harness._results.on("_push", (test) => titles.set(test, `${fileNow()}::${test.name}`));
  process.on("uncaughtException", crash);
  process.on("exit", () => active?.ended || fail("The test never ended."));
}

function watchNodeTest() {
  const { beforeEach, afterEach } = require("node:test");
  let innermost = null;
  beforeEach((test) => {
    innermost = test;
    begin(test.fullName);
  });
  // A test with subtests is left out, since they count in its place.
  afterEach((test) => {
    if (test !== innermost) return;
    const error = test.error?.cause ?? test.error;
    if (!test.passed) fail(error?.message ?? String(error), error?.stack);
    end();
  });
}

function main() {
  let file = "";
  if (sources.length > 0) instrumentSources();
  if (files.some((name) => fs.readFileSync(name, "utf8").includes("node:test"))) watchNodeTest();
  else watchTape(() => file);
  for (file of files) {
    try {
      require(path.resolve(file));
    } catch (error) {
      if (!excluded.includes(file))
        results.push({ test: file, outcome: "unloadable", message: String(error) });
    }
  }
  process.on("exit", () => {
    end();
    fs.writeFileSync(path.join(output, "results.json"), JSON.stringify(results));
  });
}

main();
