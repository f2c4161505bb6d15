// Hands the preload down through npm, cross-env and the like, as far as the runner and no further.
const { ChildProcess, spawnSync } = require("node:child_process");
const { existsSync, realpathSync } = require("node:fs");
const path = require("node:path");

/** The words in NODE_OPTIONS that load the preload. */
const PRELOAD = process.env.SUSPECTRA_PRELOAD ?? "";
let isLauncher = true;

/**
 * Lets `change` see the options of each child process before it starts.
 * @param {(options: import("./types").SpawnOptions) => void} change
 */
function beforeSpawn(change) {
  const spawn = Reflect.get(ChildProcess.prototype, "spawn");
  Reflect.set(
    ChildProcess.prototype,
    "spawn",
    /** @type {(this: ChildProcess, options: import("./types").SpawnOptions) => unknown} */
    function (options) {
      change(options);
      return spawn.call(this, options);
    },
  );
}

/**
 * Whether node:test starts a process for a file that this launch leaves out. That process would
 * end by itself, but only after Node has started.
 * @param {import("./types").SpawnOptions} options
 */
function isNeedless({ args, cwd, envPairs }) {
  if (process.platform === "win32" || !envPairs?.includes("NODE_TEST_CONTEXT=child-v8"))
    return false;
  const file = path.resolve(cwd ?? "", args.at(-1) ?? "");
  return existsSync(file) && !require("./plan.cjs").needs(realpathSync(file));
}

/** A launcher may replace NODE_OPTIONS, or put a `node` of its own before ours, as Yarn does. */
function passOn() {
  beforeSpawn((options) => {
    const { envPairs } = options;
    if (!isLauncher || !envPairs) return;
    if (isNeedless(options)) Object.assign(options, { file: "/bin/sh", args: ["sh", "-c", ":"] });
    envPairs.forEach((pair, at) => {
      const [, name = "", value = ""] = /^(NODE_OPTIONS|PATH)=(.*)/s.exec(pair) ?? [];
      if (name === "PATH") envPairs[at] = `PATH=${__dirname}${path.delimiter}${value}`;
      else if (name && !value.includes(PRELOAD)) envPairs[at] = `${name}=${PRELOAD} ${value}`;
    });
  });
}

/** A runner that a test starts is part of that test, and is left alone. */
function stopPassingOn() {
  isLauncher = false;
  const { env } = process;
  const options = env.NODE_OPTIONS?.replaceAll(PRELOAD, "").trim();
  if (options) env.NODE_OPTIONS = options;
  else delete env.NODE_OPTIONS;
  const folders = env.PATH?.split(path.delimiter) ?? [];
  env.PATH = folders.filter((folder) => folder !== __dirname).join(path.delimiter);
}

/**
 * Runs a command in place of this process.
 * @param {string} program
 * @param {string[]} words
 * @returns {never}
 */
function runInstead(program, words) {
  // On Windows, the programs of packages are batch files.
  const shell = process.platform === "win32" && program !== process.execPath;
  const { status, error } = spawnSync(program, words, { stdio: "inherit", shell });
  if (error)
    console.error(
      `${program}: ${"code" in error && error.code === "ENOENT" ? "not found" : error.message}`,
    );
  process.exit(status ?? 1);
}

module.exports = { passOn, stopPassingOn, runInstead };
