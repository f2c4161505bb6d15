// The offsets in a script at which V8's counts tell something: words, and either side of a fork.
const { describeFile } = require("./journal.cjs");
const { wayNumbering } = require("./sample.cjs");
const { read } = require("./v8-sources.cjs");

/** @import { Point, Source } from "./types" */

const TOKEN = /[\w$]+|["'`]|&&|\|\||\?[?.]?/g;
const NOT_CODE = /^\s*([\s)\]};,]*$|\/\/|\/?\*)/;

/**
 * Where the body of an `if` starts, given where the word ends.
 * @param {string} code
 * @param {number} from
 */
function bodyAfter(code, from) {
  const brackets = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\.|\(|\)\s*/g;
  if (!/^\s*\(/.test(code.slice(from, from + 9))) return undefined;
  brackets.lastIndex = from;
  for (let depth = 0, match; (match = brackets.exec(code));) {
    if (match[0] === "(") depth += 1;
    else if (match[0].startsWith(")") && --depth === 0) return brackets.lastIndex;
  }
  return undefined;
}

/**
 * Writes the lines of the script's source files to the journal too.
 * @param {Source} source
 */
function pointsOf({ code, placeOf }) {
  /** @type {Map<string, { isCode: boolean[], lines: number[], nextWay: ReturnType<typeof wayNumbering> }>} */
  const files = new Map();
  /** @param {string} file */
  const open = (file) => {
    const isCode = read(file)
      .split("\n")
      .map((text) => !NOT_CODE.test(text));
    const opened = { isCode, lines: /** @type {number[]} */ ([]), nextWay: wayNumbering() };
    files.set(file, opened);
    return opened;
  };
  /** @type {Point[]} */
  const points = [];
  let start = 0;
  code.split("\n").forEach((text, row) => {
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      const place = placeOf(row, index);
      if (!place) continue;
      const { file, line } = place;
      const { isCode, lines, nextWay } = files.get(file) ?? open(file);
      if (!isCode[line - 1] || token === "?.") continue;
      const offset = start + index;
      const isOperator = "&|?".includes(token.charAt(0));
      if (!isOperator && place.isExact) {
        points.push({ offset, file, line });
        if (lines.at(-1) !== line) lines.push(line);
      }
      const taken = isOperator ? offset : token === "if" && bodyAfter(code, offset + 2);
      if (!taken) continue;
      // A block starts at its operator, so the character before it has the count of the fork.
      const fork = { offset: isOperator ? offset - 1 : offset, file, line: 0 };
      const ways = /** @type {const} */ ([nextWay(line), nextWay(line)]);
      points.push({ ...fork, fork: { taken, ways } }, { offset: taken, file, line: 0 });
    }
    start += text.length + 1;
  });
  for (const [file, { lines }] of files) describeFile(file, lines);
  return points.sort((a, b) => a.offset - b.offset);
}

module.exports = { pointsOf };
