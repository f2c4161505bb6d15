// The ways that a saved analysis reaches the page without being dropped on it.
import { textFile } from "../app/files";
import { openFiles } from "../app/open";
import { go, route, setTabState, tabState } from "../app/router";
import type { Store } from "../app/store";
import { fingerprint } from "./fingerprint";
import { adopt, keptId, type Source } from "./keeper";
import { embedded } from "./page";
import { showSavedView } from "./saved-view";
import { listShelf, shelfRevision, takeDown, type Shelved } from "./shelf";
import { setWorkInFile } from "./work";

let source: Source = "files";
let isOwnReportOpen = false;

async function open(store: Store, name: string, text: string, from: Source, replace: boolean) {
  source = from;
  try {
    await openFiles(store, [textFile(name, text)], { fresh: true, replace });
  } finally {
    source = "files";
  }
}

export async function onLoaded(store: Store, { fresh }: { fresh: boolean }): Promise<void> {
  await showSavedView(store, fresh);
  if (!fresh) return;
  isOwnReportOpen = source === "embedded";
  shelfRevision.value++;
  const stored = typeof source === "object" ? source : undefined;
  if (stored) store.isExample.value = stored.isExample;
  setWorkInFile(store, !stored?.hasWorkInNoFile);
  adopt(store, source);
}

export async function openStored(store: Store, stored: Shelved, replace = false): Promise<void> {
  if (stored.id === keptId()) return go("workbench");
  const text = await takeDown(stored.id);
  if (!text) throw new Error("That analysis is no longer in this browser's storage.");
  await open(store, "Stored analysis", text, stored, replace);
}

/** The newest stored analysis that began as this file's report, while the report itself is open. */
export async function findKeptWork(): Promise<Shelved | undefined> {
  if (!isOwnReportOpen) return undefined;
  const { readable } = await listShelf();
  return readable.find(({ id, report }) => report === tabState.embedded && id !== keptId());
}

export function openLink(store: Store, packed: string): Promise<void> {
  return open(store, "Shared link", `#analysis/${packed}`, "files", true);
}

/** Opens what this tab showed before a reload, or else the analysis that this file carries. */
export async function openAtStart(store: Store): Promise<void> {
  const own = embedded("analysis");
  const before = { ...tabState };
  // A report may have been written again between two loads.
  setTabState({ embedded: fingerprint(own) });
  const { screen } = route.peek();
  if (screen !== "workbench" && !(own && screen === "")) return;
  if (before.analysis && before.embedded === tabState.embedded) {
    // Storage that is forbidden is reported when there is something to store.
    const shelf = await listShelf().catch(() => undefined);
    const stored = shelf?.readable.find(({ id }) => id === before.analysis);
    if (stored) return openStored(store, stored, true);
  }
  if (own) await open(store, "Shared analysis", own, "embedded", true);
}
