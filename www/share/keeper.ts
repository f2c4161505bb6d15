// Keeps the open analysis in the browser's storage as it changes.
import { effect, signal, untracked } from "@preact/signals";
import { setTabState } from "../app/router";
import type { Store } from "../app/store";
import { Cancelled, Crashed, describeError } from "../engine/errors";
import { toast } from "../ui";
import { fingerprint } from "./fingerprint";
import { embedded } from "./page";
import { savedView } from "./saved-view";
import { isStorageShared, randomId } from "./seal";
import {
  deletions,
  shelfRevision,
  shelve,
  unshelve,
  type Card,
  type Shelved,
  type Slip,
} from "./shelf";
import { describeWork, hasWorkInNoFile } from "./work";

export type Keeping =
  /** In storage until it is deleted. */
  | { kind: "kept" }
  /** In storage, and readable only by this tab. */
  | { kind: "sealed" }
  | { kind: "off"; why: string }
  | { kind: "failed"; why: string };

export const keeping = signal<Keeping>({ kind: "off", why: "" });

/** Packing more would hold up the page for seconds, so it is done only on request. */
const MOST_CELLS = 50e6;
const VIEW_PAUSE_MS = 400;

/** The open analysis. */
interface Kept {
  slip?: Slip;
  /** Stands for the inputs that the stored run was made from. */
  run?: string;
  measured?: { run: string; cells: number };
  isSealed: boolean;
  isRequested?: boolean;
  isDeleted?: boolean;
  /** While the inputs and the choices are these, the page's own file holds the analysis, and nothing is stored. */
  embeddedChoices?: string;
  /** The fingerprint of the report that it was opened from. */
  report?: number;
}

let current: Kept | undefined;
/** Set while another analysis may be taking this one's place, which must not be stored as this one. */
let leavingInputs: string | undefined;
let writes = Promise.resolve();
let waiting = 0;

function runKey(store: Store): string {
  return JSON.stringify([store.inputsId, store.choices.peek()?.repairs.left_out_inputs]);
}

function stateKey(store: Store): string {
  return store.inputsId + JSON.stringify(store.choices.peek());
}

function cardOf(store: Store, { report }: Kept): Card {
  const answer = store.summary.peek()?.answer;
  return {
    title: store.title.peek(),
    answer: answer ? `${answer.situation} ${answer.opening} ${answer.place}.` : "No ranking",
    work: describeWork(store),
    isExample: store.isExample.peek(),
    hasWorkInNoFile: hasWorkInNoFile(store),
    report,
  };
}

async function reasonNotTo(store: Store, kept: Kept): Promise<string | undefined> {
  if (kept.isRequested) return undefined;
  if (kept.isDeleted) return "You deleted it from this browser.";
  if (!kept.slip && kept.embeddedChoices === stateKey(store)) {
    return "This file holds it. Once you change something, the browser keeps your changes.";
  }
  const run = runKey(store);
  if (kept.measured?.run !== run) {
    kept.measured = { run, cells: await store.query((session) => session.coveredCells()) };
  }
  return kept.measured.cells > MOST_CELLS
    ? "It is large, and keeping it takes some seconds."
    : undefined;
}

async function write(store: Store, kept: Kept): Promise<void> {
  const why = await reasonNotTo(store, kept);
  if (why) {
    keeping.value = { kind: "off", why };
    return;
  }
  const [key, card, view] = [runKey(store), cardOf(store, kept), await savedView(store)];
  const state = await store.query((session) => session.storedState(view));
  const run = key === kept.run ? undefined : await store.query((session) => session.storedRun());
  const isReplaced = leavingInputs !== undefined && leavingInputs !== store.inputsId;
  if (kept !== current || isReplaced || key !== runKey(store)) return;

  const slip = { id: kept.slip?.id ?? randomId(), write: randomId() };
  if (!(await shelve(slip, { card, state, run, isSealed: kept.isSealed }, kept.slip?.write))) {
    // Another tab has changed or deleted it. Its work stays, and this tab's goes beside it.
    return write(store, Object.assign(kept, { slip: undefined, run: undefined }));
  }
  Object.assign(kept, { slip, run: key });
  if (kept !== current) return;
  setTabState({ analysis: slip.id });
  keeping.value = { kind: kept.isSealed ? "sealed" : "kept" };
}

async function writeCurrent(store: Store): Promise<void> {
  try {
    if (current) await write(store, current);
  } catch (error) {
    // The worker was restarted for another call's sake, and the change is still to be stored.
    if (error instanceof Cancelled) return writeCurrent(store);
    report(store, error);
  }
}

function whyNotStored(error: unknown): string {
  if (error instanceof Crashed) return "Storing stopped unexpectedly.";
  if (!(error instanceof Error)) return describeError(error);
  return error.name === "QuotaExceededError"
    ? "The browser's storage is full."
    : "The browser does not allow storage here.";
}

function report(store: Store, error: unknown): void {
  const why = whyNotStored(error);
  // A refusal by the core is no news where the page already says why there is no ranking.
  const isNews = error instanceof Error || store.summary.peek()?.answer;
  if (keeping.peek().kind !== "failed" && isNews) {
    const advice = "The analysis stays open, but will not survive a reload. Use Share to save it.";
    toast(`${why} ${advice}`, "warning");
  }
  keeping.value = { kind: "failed", why };
}

/** Brings the stored analysis up to date. It never fails: `keeping` says how it went. */
export function keep(store: Store): Promise<void> {
  // One write is under way and another waits, which will see this change too.
  if (waiting > 1) return writes;
  waiting++;
  writes = writes.then(() => writeCurrent(store)).finally(() => waiting--);
  return writes;
}

/** Whether closing the tab now would lose something that a person entered. */
export function wouldLoseWork(store: Store): boolean {
  return hasWorkInNoFile(store) && (waiting > 0 || keeping.peek().kind !== "kept");
}

/** Another tab has deleted one analysis, or all. The next change stores this one again. */
function noticeDeletion(store: Store, id?: string): void {
  shelfRevision.value++;
  if (!current?.slip || (id && id !== current.slip.id)) return;
  Object.assign(current, { slip: undefined, run: undefined });
  keeping.value = { kind: "off", why: "Another tab deleted it from this browser." };
  if (hasWorkInNoFile(store)) {
    toast(
      "Another tab deleted this analysis from the browser. Keep it again, or use Share to save it.",
      "warning",
    );
  }
}

export function followChanges(store: Store): void {
  deletions.onmessage = ({ data }: MessageEvent<string | undefined>) => noticeDeletion(store, data);
  effect(() => {
    void store.revision.value;
    untracked(() => void keep(store));
  });
  effect(() => {
    void store.view.value;
    // A change of view is not worth packing the run again for storage that has just refused it.
    if (keeping.peek().kind === "failed") return;
    const timer = setTimeout(() => void keep(store), VIEW_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  effect(() => {
    const stayed = !store.task.value && leavingInputs === store.inputsId;
    if (stayed) leavingInputs = undefined;
  });
}

/** Says that another analysis is about to be read in this one's place. */
export function expectReplacement(store: Store): void {
  leavingInputs = store.inputsId;
}

export type Source = Shelved | "embedded" | "files";

/** Starts to keep an analysis that has just been opened. */
export function adopt(store: Store, source: Source): void {
  leavingInputs = undefined;
  current =
    typeof source === "object"
      ? { slip: source, run: runKey(store), isSealed: source.isSealed, report: source.report }
      : { isSealed: isStorageShared };
  if (source === "embedded") {
    Object.assign(current, {
      embeddedChoices: stateKey(store),
      report: fingerprint(embedded("analysis")),
    });
  }
  setTabState({ analysis: current.slip?.id });
  keeping.value = { kind: "off", why: "It is being stored." };
  void keep(store);
}

/** Keeps the open analysis whatever its size; if `lasting`, where it outlives the tab. */
export async function keepOnRequest(store: Store, lasting: boolean): Promise<void> {
  await writes;
  if (current) Object.assign(current, { isRequested: true, isSealed: !lasting, run: undefined });
  await keep(store);
}

/** Deletes one stored analysis, or all. The open one stays open, and is not stored again unasked. */
export async function forget(store: Store, id?: string): Promise<void> {
  await writes;
  if (current && (!id || id === current.slip?.id)) {
    current = { isSealed: isStorageShared, isDeleted: true };
  }
  await unshelve(id);
  await keep(store);
}

export function keptId(): string | undefined {
  return current?.slip?.id;
}
