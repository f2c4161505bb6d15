// Has Vitest load our reporter, and run once with no coverage provider.
const { readdirSync } = require("node:fs");
const path = require("node:path");
const { has, without } = require("./flags.cjs");
const { requireVersion } = require("./journal.cjs");
const { stopPassingOn } = require("./launchers.cjs");
const { experiment, jobs, only, shard } = require("./plan.cjs");

/**
 * Vite writes a bundle of its configuration into the project, which an experiment may not. Its
 * other loader cannot read CommonJS, which needs no such file.
 * @param {string} version
 */
function canSpareBundle(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const isCommon = readdirSync(".").some((name) => /^vite(st)?\.config\.c[jt]s$/.test(name));
  return (major > 3 || (major === 3 && minor >= 1)) && !isCommon;
}

/** @param {import("./types").Program} vitest */
function adjust({ version }) {
  stopPassingOn();
  requireVersion("Vitest", version, "1.3", "Run: npm install --save-dev vitest@latest");
  const typed = process.argv.splice(2).filter((word) => word !== "--");
  const kept = without(typed, {
    switches: ["--coverage", "--coverage.enabled", "--run", "--watch", "-w", "--cache", "--ui"],
    valued: [...(jobs ? ["--maxWorkers", "--minWorkers"] : []), ...(shard ? ["--shard"] : [])],
  });
  process.argv.push(
    ...kept,
    `--reporter=${path.join(__dirname, "vitest.mjs")}`,
    "--reporter=default",
    "--coverage.enabled=false",
    "--no-cache",
    "--run",
  );
  // Since Vitest 5 this cache is on, and it is written into the project.
  if (parseInt(version) >= 5 && !has(kept, "--fsModuleCache", "--no-fsModuleCache"))
    process.argv.push("--no-fsModuleCache");
  if (experiment && canSpareBundle(version) && !has(kept, "--configLoader"))
    process.argv.push("--configLoader=runner");
  if (jobs) process.argv.push(`--maxWorkers=${jobs}`);
  // Before Vitest 3, the least number of workers does not follow the greatest.
  if (jobs && parseInt(version) < 3) process.argv.push("--minWorkers=1");
  // A project's setting to stop at the first failure would leave little to rank by.
  if (!has(kept, "--bail")) process.argv.push("--bail=0");
  if (shard && !only) process.argv.push(`--shard=${shard.join("/")}`);
  if ((only || shard) && !has(kept, "--passWithNoTests")) process.argv.push("--passWithNoTests");
}

module.exports = { adjust };
