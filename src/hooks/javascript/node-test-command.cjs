// Sets up `node --test`, and each process that it starts for a test file.
const { without } = require("./flags.cjs");
const { runInstead, stopPassingOn } = require("./launchers.cjs");
const { hook, runsTests } = require("./node-test.cjs");
const { jobs } = require("./plan.cjs");

/** Node has read its flags by now, so a change takes a new process. */
function adjustArguments() {
  const typed = process.execArgv;
  const measures = typed.includes("--experimental-test-coverage");
  const kept = without(typed, {
    switches: ["--watch", "--experimental-test-coverage"],
    valued: [
      ...(measures ? ["--test-reporter", "--test-reporter-destination"] : []),
      ...(jobs ? ["--test-concurrency"] : []),
    ],
  });
  if (jobs) kept.push(`--test-concurrency=${jobs}`);
  if (kept.join() !== typed.join())
    runInstead(process.execPath, [...kept, ...process.argv.slice(1)]);
}

function adjust() {
  if (process.execArgv.includes("--test")) adjustArguments();
  if (!runsTests) return;
  stopPassingOn();
  hook();
}

module.exports = { adjust };
