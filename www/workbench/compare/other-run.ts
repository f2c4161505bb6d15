import { effect, signal, type Signal } from "@preact/signals";
import type { InputFile } from "../../app/files";
import { loading, titleOf } from "../../app/loading";
import type { Store } from "../../app/store";
import { DurableSession } from "../../engine/durable-session";
import { describeError } from "../../engine/errors";

/** A second run, loaded only to be compared with. It is no part of the analysis. */
export interface OtherRun {
  title: string;
  session: DurableSession;
}

const chosenRuns = new WeakMap<Store, Signal<OtherRun | null>>();

function choose(chosen: Signal<OtherRun | null>, run: OtherRun | null): void {
  chosen.peek()?.session.free();
  chosen.value = run;
}

function chosenRunOf(store: Store): Signal<OtherRun | null> {
  const known = chosenRuns.get(store);
  if (known) return known;
  const chosen = signal<OtherRun | null>(null);
  chosenRuns.set(store, chosen);
  effect(() => {
    void store.openings.value;
    choose(chosen, null);
  });
  return chosen;
}

/** The run that was chosen, or else the one that the present run replaced. */
export function otherRunOf(store: Store): OtherRun | null {
  const session = store.earlierRun.value;
  return chosenRunOf(store).value ?? (session && { title: "the earlier run", session });
}

export function showEarlierRun(store: Store): void {
  choose(chosenRunOf(store), null);
  store.navigate({ tab: "compare", panes: { "compare.kind": "run" } });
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
  choose(chosenRunOf(store), { title: titleOf(files), session });
}
