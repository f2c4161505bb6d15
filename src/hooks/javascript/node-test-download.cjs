// For `node --require`, without `suspectra run`.
const { isMainThread } = require("node:worker_threads");
const { hook, runsTests } = require("./node-test.cjs");

// A process that a test forks inherits this hook, and is no test file.
if (isMainThread && runsTests && !process.env.SUSPECTRA_TEST_FILE) {
  process.env.SUSPECTRA_TEST_FILE = process.argv[1];
  hook();
}
