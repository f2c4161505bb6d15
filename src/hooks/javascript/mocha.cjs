// Has Mocha load its files one at a time, and tell us of its tests.
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { watchChai, watchNodeAssert } = require("./assertions.cjs");
const { write } = require("./journal.cjs");
const { listen } = require("./mocha-listener.cjs");
const { isFatal, isInShard, needs, plan } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const { failure, startCounting } = require("./v8-lines.cjs");
const watchdog = require("./watchdog.cjs");

/** @import { Mocha } from "./types" */

const DECLARES_TESTS = /^\s*(describe|context|suite|it|test)\s*\(/m;
const AFFECTS_OTHERS = /^(before|after|setup|teardown|suiteSetup|global(This)?\.)|\.only\s*\(/m;
const isWorker = "MOCHA_WORKER_ID" in process.env || /worker\.c?js$/.test(process.argv[1] ?? "");

/** @param {string} file */
const isWanted = (file) => needs(file) && isInShard(file);

/**
 * All files share one process, and some are there to set it up for the others.
 * @param {string} file
 */
function mustLoad(file) {
  if (isFatal(file)) return false;
  if (isWanted(file)) return true;
  const text = readFileSync(file, "utf8");
  return !isWorker && (!DECLARES_TESTS.test(text) || AFFECTS_OTHERS.test(text));
}

let brokenFiles = 0;

/**
 * Leaves one file at a time in `mocha.files`, and gives a function to call if it does not load.
 * @param {Mocha.Instance} mocha
 */
function* eachFile(mocha) {
  const all = mocha.files;
  for (const file of all.map((name) => path.resolve(name)).filter(mustLoad)) {
    mocha.files = [file];
    write("enter", { path: file });
    try {
      yield (/** @type {unknown} */ error) => {
        if (isWanted(file)) recorder.broken(file, failure(error));
        // Mocha gets over a worker's error by itself.
        if (isWorker) throw error;
        console.error(error);
        if (isWanted(file)) brokenFiles += 1;
        // The interface may think that it is still inside one of that file's suites.
        if (mocha._ui) mocha._ui(mocha.suite);
        else mocha.ui(mocha.options.ui);
      };
    } finally {
      write("leave", { path: file });
    }
  }
  mocha.files = all;
}

/**
 * @param {Mocha.Class} exported
 * @param {{ mayBail: boolean, onRun?: () => void }} options
 */
function hook(exported, { mayBail, onRun }) {
  const { prototype, Runner } = exported.default ?? exported;
  const { loadFiles, loadFilesAsync, run } = prototype;
  watchNodeAssert();
  startCounting();

  prototype.loadFiles = function (done) {
    for (const fail of eachFile(this)) {
      try {
        loadFiles.call(this);
      } catch (error) {
        fail(error);
      }
    }
    done?.();
  };
  if (loadFilesAsync) {
    prototype.loadFilesAsync = async function (options) {
      // Or else `run` would load the files again, if none is loaded here.
      this.lazyLoadFiles?.(true);
      for (const fail of eachFile(this)) await loadFilesAsync.call(this, options).catch(fail);
    };
  }
  prototype.run = function (done) {
    // A project's setting to stop at the first failure would leave little to rank by.
    if (!mayBail) this.options.bail = false;
    // A shortened trace has paths that could be those of any workspace.
    Object.assign(this.options, { fullTrace: true, fullStackTrace: true });
    // Nobody reads its output under `suspectra run`, and a diff of large values can take minutes.
    if (plan) Object.assign(this.options, { diff: false, hideDiff: true });
    return run.call(this, (result) => done?.(brokenFiles ? Number(result) + brokenFiles : result));
  };

  let hasRun = false;
  const { runSuite } = Runner.prototype;
  /** @type {typeof runSuite} */
  Runner.prototype.runSuite = function (suite, done) {
    if (suite.root) {
      onRun?.();
      watchdog.start();
      if (!hasRun) watchChai();
      hasRun = true;
      listen(this, { mayBail, isWanted });
    }
    runSuite.call(this, suite, done);
  };
}

module.exports = { hook };
