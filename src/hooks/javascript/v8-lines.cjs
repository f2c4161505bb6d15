// The source lines that ran, from V8's block counters and the source maps of Vitest's modules.
// A line has run when any word on it has.
const { existsSync, readFileSync } = require("node:fs");
const { Session } = require("node:inspector");
const { SourceMap } = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");
const recorder = require("./recorder.cjs");

const session = new Session();
session.connect();

/** A session on its own thread answers before `post` returns. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (error, result) => {
    if (error) throw error;
    answer = result;
  });
  return answer;
}

ask("Profiler.enable");
ask("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
ask("Debugger.enable");
ask("Debugger.setSkipAllPauses", { skip: true });

const INLINE_MAP =
  /^\/\/# sourceMappingURL=data:application\/json;(?:charset=utf-8;)?base64,(\S+)/gm;
const NOT_CODE = /^\s*([\s)\]};,]*$|\/\/|\/?\*)/;
/** A file that Node loaded itself runs as it was written. */
const UNCHANGED = {
  findEntry: (row, column) => ({ generatedLine: row, generatedColumn: column, originalLine: row }),
};

/** Each word of the running code that stands for source text, with its offset and source line. */
function wordsOf(code, map, source) {
  const sourceLines = source.split("\n");
  const words = [];
  let offset = 0;
  code.split("\n").forEach((text, row) => {
    // Vitest puts a wrapper on the first line, which the map leaves out.
    const shift = map !== UNCHANGED && row === 0 ? text.indexOf("{{") + 2 : 0;
    for (const { index } of text.matchAll(/[\w$]+|["'`]/g)) {
      const { generatedLine, generatedColumn, originalLine } = map.findEntry(row, index - shift);
      const mapped = generatedLine === row && generatedColumn === index - shift;
      if (mapped && !NOT_CODE.test(sourceLines[originalLine] ?? "")) {
        words.push({ line: originalLine + 1, offset: offset + index });
      }
    }
    offset += text.length + 1;
  });
  return words;
}

const linesOf = (words) => [...new Set(words.map(({ line }) => line))];

function describeScript({ scriptId, url }) {
  const file = url.startsWith("file:") ? fileURLToPath(url) : url.split("?")[0];
  const foreign = /[\\/]node_modules[\\/]/.test(file) || file.startsWith(__dirname);
  if (foreign || !path.isAbsolute(file) || !existsSync(file)) return undefined;
  const code = ask("Debugger.getScriptSource", { scriptId }).scriptSource;
  const source = readFileSync(file, "utf8");
  const inline = code === source ? undefined : [...code.matchAll(INLINE_MAP)].at(-1);
  if (!inline && code !== source) return undefined;
  const map = inline ? new SourceMap(JSON.parse(Buffer.from(inline[1], "base64"))) : UNCHANGED;
  const words = wordsOf(code.slice(0, inline?.index), map, source);
  recorder.write("file", { path: file, lines: linesOf(words), functions: [] });
  return { file, words, length: code.length };
}

const scripts = new Map();

function takeLines() {
  const covered = {};
  for (const script of ask("Profiler.takePreciseCoverage").result) {
    if (!scripts.has(script.scriptId)) scripts.set(script.scriptId, describeScript(script));
    const known = scripts.get(script.scriptId);
    if (!known) continue;
    // V8 lists a range after those around it, so the innermost is painted last.
    const ran = new Uint8Array(known.length);
    for (const range of script.functions.flatMap(({ ranges }) => ranges)) {
      ran.fill(Math.min(range.count, 2), range.startOffset, range.endOffset);
    }
    const ranAtLeast = (times) => linesOf(known.words.filter(({ offset }) => ran[offset] >= times));
    const lines = [...ranAtLeast(1), ...ranAtLeast(2)];
    covered[known.file] = lines.concat(covered[known.file] ?? []);
  }
  return covered;
}

module.exports = { takeLines };
