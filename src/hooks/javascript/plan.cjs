// What `suspectra run` asks of this launch of the runner. A hook on its own has no plan.
const { readFileSync } = require("node:fs");
const path = require("node:path");

const { SUSPECTRA_PLAN, SUSPECTRA_JOBS, SUSPECTRA_EXPERIMENT } = process.env;
/** @type {import("./types").Plan | undefined} */
const plan = SUSPECTRA_PLAN ? JSON.parse(readFileSync(SUSPECTRA_PLAN, "utf8")) : undefined;
/** @type {import("./types").Order | undefined} */
const experiment = SUSPECTRA_EXPERIMENT && JSON.parse(readFileSync(SUSPECTRA_EXPERIMENT, "utf8"));
const root = plan?.root ?? (process.env.SUSPECTRA_ROOT || process.cwd());
const done = new Set(plan?.done);
const only = plan?.only ? new Set(plan.only) : undefined;
const shard = plan?.parts.find(([, count]) => count > 1);

/** @param {string} file */
const nameOfFile = (file) => path.relative(root, file).replaceAll(path.sep, "/");

/**
 * Whether this launch leaves a test out.
 * @param {string} test
 */
const skips = (test) => (only ? !only.has(test) : done.has(test));

/**
 * Whether this launch may need a test file.
 * @param {string} file
 */
function needs(file) {
  if (!only) return true;
  const name = nameOfFile(file);
  const isInside = (/** @type {string} */ test) =>
    test.startsWith(`${name}::`) || test.includes(`] ${name}::`);
  return only.has(name) || [...only].some(isInside);
}

/**
 * For runners that cannot split a suite themselves. A process may see only one file, so the name
 * alone has to decide.
 * @param {string} file
 */
function isInShard(file) {
  if (!shard) return true;
  const digest = require("node:crypto").createHash("sha256").update(nameOfFile(file)).digest();
  return digest.readUInt32BE() % shard[1] === shard[0] - 1;
}

/**
 * Whether a test file has ended the runner before.
 * @param {string} file
 */
const isFatal = (file) => plan?.fatal.includes(file) ?? false;

module.exports = {
  plan,
  experiment,
  root,
  only,
  shard,
  jobs: SUSPECTRA_JOBS,
  nameOfFile,
  skips,
  needs,
  isInShard,
  isFatal,
};
