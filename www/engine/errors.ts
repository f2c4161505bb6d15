/** The user stopped the work. */
export class Cancelled extends Error {
  constructor() {
    super("Cancelled.");
  }
}

/** The worker died during the call. */
export class Crashed extends Error {
  constructor() {
    super(
      "The analysis ran out of memory or stopped unexpectedly. What was already loaded is kept. " +
        "For inputs too large for a browser, use the command line: suspectra rank.",
    );
  }
}

/** Words for anything thrown: an `Error`, a diagnostic from the core, or a string. */
export function describeError(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  const { message, hint } = error as { message?: string; hint?: string };
  return [message ?? "Something went wrong.", hint].filter(Boolean).join(" ");
}
