// What both languages' workers do alike.
import { ProblemError, TOO_DEEP, type Reply } from "./protocol";

let lastSign = 0;

/** Tells the page that tests are still finishing, so that it does not end this worker. */
export function signOfLife(): void {
  if (performance.now() - lastSign < 200) return;
  lastSign = performance.now();
  postMessage("alive");
}

export function replyWith<T>(work: () => T): Reply<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem };
    // Deeply nested data can end the browser's own stack inside a built-in.
    const message = error instanceof RangeError ? TOO_DEEP.message : `Stopped: ${String(error)}`;
    return { problem: { kind: "limit", message, spoilsEngine: true } };
  }
}
