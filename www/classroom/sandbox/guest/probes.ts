// Counts steps, records coverage, and turns whatever was thrown into a problem at a line.
import { LIMITS, OUT_OF_MEMORY, TOO_DEEP, type FileName, type Problem } from "../protocol";
import { shorten } from "../suite";
import { show } from "./values";

interface Place {
  file: FileName;
  line: number;
}

const TOO_LONG = new RangeError("too many steps");
const HALF_WAY = LIMITS.steps / 2;

let steps = 0;
let lastFile: FileName = "tests.js";
let lastLine = 1;
let ran: boolean[] = [];
/** Turns of each loop in the second half of the budget. */
let lateTurns = new Map<string, Place & { turns: number }>();

/** Loading the program is no part of a test, but its top-level statements count for every one. */
export function keepOnly(topLevel: number[]): void {
  const loaded = topLevel.filter((line) => ran[line]);
  resetProbes();
  for (const line of loaded) ran[line] = true;
}

export function resetProbes(): void {
  steps = 0;
  ran = [];
  lateTurns = new Map();
}

export function coveredLines(): number[] {
  return Object.keys(ran).map(Number);
}

/** Code can catch the error that stops it, so callers ask afterwards too. */
export function checkSteps(): void {
  if (steps > LIMITS.steps) throw TOO_LONG;
}

function lateStep(file: FileName, line: number, isTurn?: boolean): void {
  checkSteps();
  if (!isTurn) return;
  const loop = lateTurns.get(file + line) ?? { file, line, turns: 0 };
  loop.turns++;
  lateTurns.set(file + line, loop);
}

export function probeFor(file: FileName) {
  const records = file === "program.js";
  return (line: number, isTurn?: boolean): void => {
    lastFile = file;
    lastLine = line;
    if (records) ran[line] = true;
    if (++steps > HALF_WAY) lateStep(file, line, isTurn);
  };
}

/** The frames of a QuickJS stack that lie in the student's files, innermost first. */
export function framesOf(error: unknown): (Place & { text: string })[] {
  const stack = error instanceof Error ? String(error.stack) : "";
  return [...stack.matchAll(/at (.*?) \((program\.js|tests\.js):(\d+)/g)]
    .slice(0, 10)
    .map(([, name, file, line]) => ({
      file: file as FileName,
      line: Number(line),
      text: `    at ${name} (${file}:${line})`,
    }));
}

export function problemFrom(error: unknown): Problem {
  const last = { file: lastFile, line: lastLine };
  if (steps > LIMITS.steps) {
    // Of the loops still turning, the outermost turns least, and it is the one that is stuck.
    const [loop] = [...lateTurns.values()].sort((a, b) => a.turns - b.turns);
    const { file, line } = loop ?? last;
    const stopped = `Stopped after ${LIMITS.steps / 1000},000 steps`;
    return {
      kind: "limit",
      message: `${stopped}. Does this ${loop ? "loop" : "code"} end?`,
      file,
      line,
    };
  }
  const { file, line } = framesOf(error)[0] ?? last;
  const text = error instanceof Error ? String(error) : `Threw ${show(error)}`;
  // With no memory left even for an error, QuickJS throws null.
  if (error === null || /^InternalError: (out of memory|string too long)/.test(text)) {
    return { ...OUT_OF_MEMORY, file, line };
  }
  if (text === "InternalError: stack overflow") return { ...TOO_DEEP, file, line };
  return { kind: "exception", message: shorten(text), file, line };
}
