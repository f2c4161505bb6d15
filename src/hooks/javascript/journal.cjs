// Writes the journal, which docs/journal.md describes.
const fs = require("node:fs");
const path = require("node:path");
const { plan, root, nameOfFile } = require("./plan.cjs");

// Tests replace these with fakes.
const { openSync, readFileSync, writeSync } = fs;
const { stringify } = JSON;

const file = plan
  ? path.join(plan.journal, `${process.pid}-${process.hrtime.bigint()}.jsonl`)
  : path.join(root, "suspectra-journal.jsonl");

// On its own, the first process replaces the old journal, and tells its workers where the new is.
if (!plan && !process.env.SUSPECTRA_ROOT) {
  fs.writeFileSync(file, "");
  process.env.SUSPECTRA_ROOT = root;
}

/** @type {number | undefined} */
let descriptor;

/**
 * @param {string} event
 * @param {object} fields
 */
function write(event, fields) {
  if (descriptor === undefined) {
    descriptor = openSync(file, "a");
    write("journal", { suspectra: 1, root, launch: process.env.SUSPECTRA_LAUNCH });
  }
  // JSON.stringify escapes half a surrogate pair, and no reader accepts that.
  const line = stringify({ event, ...fields }).replace(/\\(?:\\|ud[89a-f]..)/g, (escape) =>
    escape.length > 2 ? "\ufffd" : escape,
  );
  writeSync(descriptor, `${line}\n`);
}

/**
 * @param {string} source The file's path.
 * @param {Iterable<number>} lines
 * @param {{ name: string, start: number, end: number }[]} [functions]
 */
function describeFile(source, lines, functions = []) {
  const isShared = !plan && !nameOfFile(source).startsWith("../");
  const text = isShared ? readFileSync(source, "utf8") : undefined;
  write("file", { path: source, lines: [...new Set(lines)], functions, source: text });
}

/**
 * Ends a runner that is older than the hook can work with.
 * @param {string} runner
 * @param {string} version
 * @param {string} oldest
 * @param {string} hint
 */
function requireVersion(runner, version, oldest, hint) {
  const rank = (/** @type {string} */ text) => {
    const [major = "", minor = "0"] = text.split(".");
    return Number(major) * 1000 + Number(minor);
  };
  if (rank(version) >= rank(oldest)) return;
  const message = `${runner} ${version} is too old: version ${oldest} or later is needed.`;
  if (plan) write("unsupported", { message, hint });
  else console.error(`${message} ${hint}`);
  process.exit(1);
}

module.exports = { write, describeFile, requireVersion };
