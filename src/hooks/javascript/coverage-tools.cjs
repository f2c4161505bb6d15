// c8 and nyc would slow the tests, move their lines and write into the project, so the command
// that they wrap runs without them.
const { existsSync, readFileSync } = require("node:fs");
const Module = require("node:module");
const { isAmong } = require("./flags.cjs");
const { runInstead } = require("./launchers.cjs");

/** @import { Program } from "./types" */

const VALUED = `-c -e -i -n -o -r -t -x --branches --cache-dir --config --coverage-global-scope
  --coverage-variable --cwd --exclude --extension --functions --ignore-class-methods --include
  --lines --nycrc-path --parser-plugins --report-dir --reporter --reports-dir --require --resolve
  --src --statements --temp-dir --temp-directory --wrapper-length`.split(/\s+/);

/** @param {string[]} words */
function parse(words) {
  const command = [...words];
  /** @type {[flag: string, value: string][]} */
  const options = [];
  while (command[0]?.startsWith("-")) {
    const [flag = "", inline] = String(command.shift()).split(/=(.*)/s);
    const takesNext = isAmong(flag, VALUED) || /^(true|false)$/.test(command[0] ?? "");
    options.push([flag, inline ?? (takesNext ? String(command.shift()) : "")]);
  }
  const valuesOf = (/** @type {string[]} */ ...flags) =>
    options.filter(([flag]) => isAmong(flag, flags)).map(([, value]) => value);
  return { command, valuesOf };
}

/**
 * @param {Program} nyc
 * @param {string | undefined} nycrcPath
 * @returns {Promise<{ require?: string | string[] } | undefined>}
 */
async function settingsOf(nyc, nycrcPath) {
  if (parseInt(nyc.version) >= 15) {
    const { loadNycConfig } = Module.createRequire(nyc.script)("@istanbuljs/load-nyc-config");
    return loadNycConfig({ nycrcPath });
  }
  const read = (/** @type {string} */ file) => JSON.parse(readFileSync(file, "utf8"));
  const file = [nycrcPath ?? "", ".nycrc", ".nycrc.json"].find(existsSync);
  if (file) return read(file);
  return existsSync("package.json") ? read("package.json").nyc : undefined;
}

/** @param {Program} tool */
function adjust(tool) {
  const { command, valuesOf } = parse(process.argv.slice(2));
  const [program, ...words] = command;
  if (!program || program === "instrument") return;
  if (["report", "check-coverage", "merge"].includes(program)) process.exit(0);
  Module.runMain = async () => {
    if (tool.name === "nyc") {
      // The tests may need these, as with ts-node/register.
      const settings = await settingsOf(tool, valuesOf("--nycrc-path")[0]);
      const project = Module.createRequire(`${process.cwd()}/`);
      for (const name of [valuesOf("--require", "-i"), settings?.require ?? []].flat()) {
        const file = project.resolve(name);
        process.env.NODE_OPTIONS += ` --require ${JSON.stringify(file)}`;
      }
    }
    runInstead(program, words);
  };
}

module.exports = { adjust };
