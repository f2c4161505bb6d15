import type { Store } from "../../app/store";

/** Selects the next or previous measured line of the file in sight, wrapping round at its ends. */
export async function stepThroughFile(store: Store, step: 1 | -1, suspiciousOnly: boolean) {
  const from = store.element.peek() ?? 0;
  const element = await store.query((session) =>
    session.neighbour(from, step === 1, suspiciousOnly),
  );
  if (element !== undefined) store.navigate({ element }, { replace: true });
}
