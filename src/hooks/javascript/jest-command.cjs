// Has Jest load our test runner, and instrument the code without reporting on it.
const path = require("node:path");
const { has, without } = require("./flags.cjs");
const { requireVersion } = require("./journal.cjs");
const { stopPassingOn } = require("./launchers.cjs");
const { experiment, jobs, only, shard } = require("./plan.cjs");

const UPGRADE = "Run: npm install --save-dev jest@latest";

/**
 * The test runner that ours wraps comes with Jest 27, and before that had to be installed.
 * @param {string} script
 */
function hasCircus(script) {
  try {
    return Boolean(require.resolve("jest-circus/runner", { paths: [path.dirname(script)] }));
  } catch {
    return false;
  }
}

/** @param {import("./types").Program} jest */
function adjust({ version, script }) {
  stopPassingOn();
  requireVersion("Jest", version, hasCircus(script) ? "26" : "27", UPGRADE);
  if (shard) requireVersion("For shards, Jest", version, "28", UPGRADE);
  const hook = path.join(__dirname, "jest.cjs");
  const typed = process.argv.splice(2).filter((word) => word !== "--");
  const kept = without(typed, {
    switches: ["--coverage", "--collectCoverage", "--watch", "--watchAll", "--forceExit"].concat(
      jobs ? ["--runInBand", "-i"] : [],
    ),
    valued: ["--coverageDirectory", "--coverageProvider", "--coverageThreshold", "--testRunner"]
      .concat(jobs ? ["--maxWorkers", "-w"] : [])
      .concat(experiment ? ["--cacheDirectory"] : [])
      .concat(only ? ["--filter"] : [])
      .concat(shard ? ["--shard"] : []),
    lists: ["--coverageReporters"],
  });
  process.argv.push(
    ...kept,
    `--testRunner=${hook}`,
    `--coverageDirectory=${path.join(__dirname, "unused")}`,
    `--coverage=${!experiment}`,
    "--coverageProvider=babel",
    "--coverageReporters=none",
    "--coverageThreshold={}",
    "--reporters=default",
    "--watchAll=false",
    "--forceExit",
  );
  if (experiment) process.argv.push(`--cacheDirectory=${experiment.cache}`, "--watchman=false");
  if (jobs) process.argv.push(`--maxWorkers=${jobs}`);
  // A project's setting to stop at the first failure would leave little to rank by.
  if (!has(kept, "--bail", "-b")) process.argv.push("--bail=0");
  if (only) process.argv.push(`--filter=${hook}`);
  else if (shard) process.argv.push(`--shard=${shard.join("/")}`);
  if ((only || shard) && !has(kept, "--passWithNoTests")) process.argv.push("--passWithNoTests");
}

module.exports = { adjust };
