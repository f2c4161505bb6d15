// Records a process of node:test. Its public hooks can neither leave a test out nor keep tests
// from overlapping, so this wraps the methods of its class `Test`.
const { createHook } = require("node:async_hooks");
const { readFileSync, realpathSync } = require("node:fs");
const { watchNodeAssert } = require("./assertions.cjs");
const { requireVersion, write } = require("./journal.cjs");
const { wrap } = require("./node-test-methods.cjs");
const { isFatal, isInShard, nameOfFile, needs, only, skips } = require("./plan.cjs");
const recorder = require("./recorder.cjs");
const { failure, startCounting } = require("./v8-lines.cjs");
const watchdog = require("./watchdog.cjs");

const flags = process.env.NODE_TEST_CONTEXT ? "" : `${process.execArgv.join(" ")} `;
const hasAllFiles = /test-isolation[= ]none/.test(flags);
/** If not, this process only starts one for each file. */
const runsTests = hasAllFiles || !flags.includes("--test ");

/**
 * Calls back once, as the first test is made. Node exports neither the class nor an instance.
 * @param {(prototype: import("./types").NodeTest) => void} found
 */
function onFirstTest(found) {
  const search = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test") return;
      search.disable();
      found(Object.getPrototypeOf(resource));
    },
  }).enable();
}

/**
 * Until it declares a test, a file is itself one, which passes if its process does.
 * @param {string} file
 */
function hookFile(file) {
  const name = nameOfFile(file);
  if (!needs(file) || !isInShard(file) || isFatal(file) || (!only && skips(name))) process.exit(0);
  let isOneTest = true;
  /** @type {import("./types").Ending | undefined} */
  let uncaught;
  /** @type {ReturnType<typeof wrap> | undefined} */
  let tests;
  process.on("uncaughtExceptionMonitor", (error) => {
    if (isOneTest) recorder.keep();
    if (!tests?.isRunning()) uncaught ??= failure(error);
  });
  process.on("exit", (status) => {
    const why = uncaught ?? { message: `The process ended with status ${status}.` };
    if (isOneTest) recorder.end(status ? "failed" : "passed", status ? why : {});
    else if (status && !tests?.isRunning() && (uncaught || !tests?.anyFailed())) {
      recorder.broken(file, why);
    }
    write("leave", { path: file });
  });
  if (!readFileSync(file, "utf8").includes("node:test")) watchdog.start();
  startCounting();
  write("enter", { path: file });
  recorder.announce([name]);
  recorder.start(name, []);
  onFirstTest((prototype) => {
    isOneTest = false;
    recorder.becomeGroup({});
    tests = wrap(prototype, () => file);
  });
}

function hook() {
  const { node } = process.versions;
  // Before these, a hook does not know its kind or its suite.
  requireVersion(
    "Node.js",
    node,
    parseInt(node) <= 18 ? "18.20" : "20.12",
    "See https://nodejs.org/",
  );
  watchNodeAssert();
  if (!hasAllFiles) return hookFile(realpathSync(require.resolve(String(process.argv[1]))));
  startCounting();
  onFirstTest((prototype) => wrap(prototype, (test) => String(test.entryFile)));
}

module.exports = { hook, runsTests };
