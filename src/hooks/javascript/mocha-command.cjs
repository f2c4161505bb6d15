// Sets up Mocha's command, and each process that it starts to run tests.
const { has, without } = require("./flags.cjs");
const { requireVersion } = require("./journal.cjs");
const { stopPassingOn } = require("./launchers.cjs");
const { hook } = require("./mocha.cjs");
const { jobs } = require("./plan.cjs");

/** @param {string} version */
function adjustArguments(version) {
  const canUseWorkers = jobs && parseInt(version) >= 8;
  const typed = process.argv.splice(2).filter((word) => word !== "--");
  const kept = without(typed, {
    switches: ["--watch", "-w"],
    valued: canUseWorkers ? ["--jobs", "-j"] : [],
  });
  process.argv.push(...kept);
  // A reporter that only the configuration asks for may write a file.
  if (!has(kept, "--reporter", "-R")) process.argv.push("--reporter", "dot");
  // Older versions take this for a flag of Node's.
  if (parseInt(version) >= 11) process.argv.push("--no-watch");
  if (canUseWorkers) process.argv.push(`--jobs=${jobs}`);
  process.env.SUSPECTRA_MOCHA = has(kept, "--bail", "-b") ? "bail" : "all";
}

/** @param {import("./types").Program} mocha */
function adjust({ version, folder }) {
  requireVersion("Mocha", version, "2.5", "Run: npm install --save-dev mocha@latest");
  // Later processes get the project's configuration as arguments, mixed with those that were typed.
  if (!process.env.SUSPECTRA_MOCHA) adjustArguments(version);
  hook(require(folder), { mayBail: process.env.SUSPECTRA_MOCHA === "bail", onRun: stopPassingOn });
}

module.exports = { adjust };
