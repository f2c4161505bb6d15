// The console, which writes to the Output tab.
import { LIMITS } from "../protocol";
import { shorten } from "../suite";
import { show } from "./values";

export const printed: string[] = [];
let isMuted = false;

/** For a run whose output would only repeat an earlier one's. */
export function quietly<T>(body: () => T): T {
  const wasMuted = isMuted;
  isMuted = true;
  try {
    return body();
  } finally {
    isMuted = wasMuted;
  }
}

function print(...values: unknown[]): void {
  if (isMuted || printed.length >= LIMITS.printedLines) return;
  printed.push(shorten(values.map((v) => (typeof v === "string" ? v : show(v))).join(" ")));
}

function table(rows: unknown): void {
  if (typeof rows !== "object" || rows === null) return print(rows);
  for (const [key, row] of Object.entries(rows)) print(`${key}:`, row);
}

const all = (names: string, method: (...values: unknown[]) => void) =>
  Object.fromEntries(names.split(" ").map((name) => [name, method]));

export const studentConsole = {
  ...all("log info warn error debug dir trace group groupCollapsed count", print),
  ...all("groupEnd countReset time timeLog timeEnd clear", () => {}),
  table,
  assert: (holds: unknown, ...values: unknown[]) =>
    void (holds || print("Assertion failed", ...values)),
};
