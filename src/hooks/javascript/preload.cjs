// Loaded into every Node process of the user's command. It notices which of them are test runners,
// so no script has to be parsed.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const path = require("node:path");

/** @import { Program } from "./types" */

/** The hook for each package, and the paths of that package's programs. */
const HOOKS = /** @type {const} */ ([
  { name: "jest", programs: /^bin.jest\.js$/, hook: "./jest-command.cjs" },
  { name: "jest-cli", programs: /^bin.jest\.js$/, hook: "./jest-command.cjs" },
  { name: "vitest", programs: /^vitest\.mjs$/, hook: "./vitest-command.cjs" },
  { name: "mocha", programs: /^(bin|lib.cli|lib.nodejs)\b/, hook: "./mocha-command.cjs" },
  { name: "c8", programs: /^bin.c8\.js$/, hook: "./coverage-tools.cjs" },
  { name: "nyc", programs: /^bin.nyc\.js$/, hook: "./coverage-tools.cjs" },
]);

function mainScript() {
  try {
    return require.resolve(path.resolve(process.argv[1] ?? "-"));
  } catch {
    return undefined;
  }
}

/**
 * @param {string} script
 * @returns {Program | undefined}
 */
function programOf(script) {
  let folder = script;
  for (let depth = 0; depth < 3; depth++) {
    folder = path.dirname(folder);
    const manifest = path.join(folder, "package.json");
    if (!existsSync(manifest)) continue;
    try {
      const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
      if (name) return { name, version, folder, script };
    } catch {
      // Node reports that itself, if it matters.
    }
  }
  return undefined;
}

/**
 * Tells `suspectra run` that the command got as far as a runner, and how that was started.
 * Experiments start it in the same way, since a script is slow and may write into the project.
 */
function markRunner() {
  const { plan } = require("./plan.cjs");
  const { env, execPath, execArgv, argv, pid } = process;
  if (!plan?.launches) return;
  writeFileSync(path.join(plan.scratch, "runner-started"), "");
  // A worker goes by its runner's launch, but node:test runs each file as a program of its own.
  if (env.SUSPECTRA_LAUNCH && !env.NODE_TEST_CONTEXT) return;
  const words = [execPath, ...execArgv, ...argv.slice(1)];
  const file = path.join(plan.launches, `${pid}-${process.hrtime.bigint()}.json`);
  writeFileSync(file, JSON.stringify({ words, folder: process.cwd(), environment: env }));
  env.SUSPECTRA_LAUNCH = file;
}

function notice() {
  require("./launchers.cjs").passOn();
  const isNodeTest = process.execArgv.includes("--test") || process.env.NODE_TEST_CONTEXT;
  const script = isNodeTest ? undefined : mainScript();
  const program = script && programOf(script);
  if (program) {
    const inside = path.relative(program.folder, program.script);
    const row = HOOKS.find(({ name, programs }) => name === program.name && programs.test(inside));
    if (row) {
      if (row.hook.endsWith("-command.cjs")) markRunner();
      return require(row.hook).adjust(program);
    }
  }
  // A file of node:test also runs by itself, as `node a.test.js`.
  const isOwn = script && !script.includes("node_modules");
  const IMPORT = /(from|import|require)[\s(]*["']node:test["']/;
  if (isNodeTest || (isOwn && IMPORT.test(readFileSync(script, "utf8")))) {
    markRunner();
    require("./node-test-command.cjs").adjust();
  }
}

if (require("node:worker_threads").isMainThread && process.env.SUSPECTRA_PLAN) notice();
