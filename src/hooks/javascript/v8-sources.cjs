// Where the code that V8 runs came from, by its source map if it has one.
const { existsSync, readFileSync } = require("node:fs");
const { SourceMap } = require("node:module");
const path = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { plan } = require("./plan.cjs");

/** @import { Place, Source } from "./types" */

const MAP_COMMENT = /^\/\/# sourceMappingURL=(\S+)/gm;
const FOREIGN = /[\\/](node_modules[\\/]|\.yarn[\\/]|\.pnp\.|share.nodejs.|suspectra-\w+\.[cm]js$)/;

/** @param {string} file */
const read = (file) => readFileSync(file, "utf8").replace(/^\ufeff/, "");

/**
 * The file of the project that a URL names, if it does.
 * @param {string} url
 */
function projectFile(url) {
  const [file = ""] = url.startsWith("file:///") ? [fileURLToPath(url)] : url.split("?");
  const isForeign = FOREIGN.test(file) || (plan && file.startsWith(__dirname));
  return !isForeign && path.isAbsolute(file) && existsSync(file) ? file : undefined;
}

/**
 * @param {string} code
 * @param {string} file
 */
function sourceMapOf(code, file) {
  const comment = [...code.matchAll(MAP_COMMENT)].at(-1);
  if (!comment?.[1]) return undefined;
  try {
    const url = new URL(comment[1], pathToFileURL(file));
    const isInline = url.protocol === "data:";
    const inline = () => Buffer.from(url.href.slice(url.href.indexOf(",") + 1), "base64");
    const payload = JSON.parse((isInline ? inline() : readFileSync(url)).toString());
    const folder = payload.sourceRoot ? `${payload.sourceRoot.replace(/\/$/, "")}/` : "";
    const base = isInline ? pathToFileURL(file) : url;
    /** @type {Map<string, string | undefined>} */
    const files = new Map();
    for (const name of payload.sources) {
      const named = path.isAbsolute(name) ? name : new URL(folder + name, base).href;
      files.set(name, projectFile(named));
    }
    return { map: new SourceMap(payload), files, start: comment.index };
  } catch {
    // Published code often names a map that was left out.
    return undefined;
  }
}

/**
 * Returns nothing for code that was changed and does not say how.
 * @param {string} file
 * @param {string} text What the file holds.
 * @param {string} code What V8 runs in its place.
 * @returns {Source | undefined}
 */
function sourceOf(file, text, code) {
  const mapped = sourceMapOf(code, file);
  const isBuilt = mapped && [...mapped.files.values()].some(Boolean);
  if (!mapped || (code === text && !isBuilt)) {
    // Node strips types by writing blanks over them.
    const isStripped = code.startsWith("\n\n//# sourceURL=", text.length);
    if (code !== text && !isStripped) return undefined;
    const placeOf = (/** @type {number} */ row) => ({ file, line: row + 1, isExact: true });
    return { code: code.slice(0, text.length), isBuilt: false, placeOf };
  }
  // Vitest puts a wrapper on the first line, which the map leaves out.
  const wrapper = /^.*?__vite_ssr.*?=>\s*\{\{/.exec(code.slice(0, 1000))?.[0].length ?? 0;
  /** @type {(row: number, column: number) => Place | undefined} */
  const placeOf = (row, shown) => {
    const column = row === 0 ? shown - wrapper : shown;
    const entry = mapped.map.findEntry(row, column);
    if (!("originalLine" in entry) || entry.generatedLine !== row) return undefined;
    const source = isBuilt ? mapped.files.get(entry.originalSource) : file;
    const isExact = entry.generatedColumn === column;
    return source ? { file: source, line: entry.originalLine + 1, isExact } : undefined;
  };
  return { code: code.slice(0, mapped.start), isBuilt: code === text, placeOf };
}

module.exports = { read, projectFile, sourceOf };
