import { signal, type Signal } from "@preact/signals";
import type { InputFile } from "../../app/files";
import { loading, titleOf } from "../../app/open";
import type { Store } from "../../app/store";
import { DurableSession } from "../../engine/durable-session";
import { describeError } from "../../engine/errors";

/** A second run, loaded only to be compared with. It is no part of the analysis. */
export interface OtherRun {
  title: string;
  session: DurableSession;
}

const otherRuns = new WeakMap<Store, Signal<OtherRun | null>>();

export function otherRunOf(store: Store): Signal<OtherRun | null> {
  const run = otherRuns.get(store) ?? signal(null);
  otherRuns.set(store, run);
  return run;
}

export async function loadOtherRun(store: Store, files: InputFile[]): Promise<void> {
  const session = new DurableSession();
  try {
    await store.withTask("Reading the other run", (report) =>
      session.mutate(loading(files, report)),
    );
    const { obstacle } = await (await session.get()).summary();
    if (obstacle) throw new Error(`The other run gives no ranking. ${describeError(obstacle)}`);
  } catch (error) {
    session.free();
    throw error;
  }
  const slot = otherRunOf(store);
  slot.peek()?.session.free();
  slot.value = { title: titleOf(files), session };
}
