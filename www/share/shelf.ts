// The analyses in the browser's storage.
import { signal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import { seal, unseal, type Sealed } from "./seal";

/** What the list of recent analyses shows of one. */
export interface Card {
  title: string;
  answer: string;
  work: string;
  isExample: boolean;
  hasWorkInNoFile: boolean;
  /** The fingerprint of the report that it was opened from. */
  report?: number;
}

/** Names one write of one analysis, so that a tab notices if another has written since. */
export interface Slip {
  id: string;
  write: string;
}

export interface Shelved extends Slip, Card {
  savedAt: number;
  isSealed: boolean;
}

interface Head extends Slip {
  savedAt: number;
  mayPrune: boolean;
  card: Sealed | string;
  state: Sealed | string;
}

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  runs: { key: string; value: Sealed | string };
}

const MOST_PRUNABLE = 12;
/** By then the tab that held the key is most likely closed. */
const SEALED_LIFE_MS = 30 * 24 * 3600 * 1000;

/** Goes up whenever this tab changes what is stored. */
export const shelfRevision = signal(0);

/** Tells other tabs the id of an analysis that was deleted, or nothing if all were. */
export const deletions = new BroadcastChannel("suspectra-deletions");

async function withDatabase<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>("suspectra", 1, {
    upgrade(created) {
      created.createObjectStore("heads", { keyPath: "id" });
      created.createObjectStore("runs");
    },
  });
  return use(database).finally(() => database.close());
}

async function newestFirst(): Promise<Head[]> {
  const heads = await withDatabase((database) => database.getAll("heads"));
  return heads.sort((a, b) => b.savedAt - a.savedAt);
}

/** The analyses that this tab can read, newest first, and how many others there are. */
export async function listShelf(): Promise<{ readable: Shelved[]; others: number }> {
  const heads = await newestFirst();
  const readable: Shelved[] = [];
  for (const { id, write, savedAt, card } of heads) {
    const json = await unseal(card);
    const isSealed = typeof card !== "string";
    if (json) readable.push({ ...(JSON.parse(json) as Card), id, write, savedAt, isSealed });
  }
  return { readable, others: heads.length - readable.length };
}

/** The text of a saved analysis. */
export async function takeDown(id: string): Promise<string | undefined> {
  const [head, run] = await withDatabase((database) => {
    const transaction = database.transaction(["heads", "runs"]);
    return Promise.all([
      transaction.objectStore("heads").get(id),
      transaction.objectStore("runs").get(id),
    ]);
  });
  if (!head || !run) return undefined;
  // Another local file could put a plain card on sealed data, to have it stored in the clear next time.
  if (typeof head.card !== typeof head.state || typeof head.card !== typeof run) return undefined;
  const halves = await Promise.all([unseal(head.state), unseal(run)]);
  return halves.includes(undefined) ? undefined : halves.join("");
}

export interface Parcel {
  card: Card;
  state: string;
  /** Left out if the stored one still holds. */
  run?: string;
  isSealed: boolean;
}

/** Writes all or nothing. It returns false if the stored analysis is not the write named `over`. */
export async function shelve(slip: Slip, parcel: Parcel, over?: string): Promise<boolean> {
  const wrap = async (text: string) => (parcel.isSealed ? await seal(text) : text);
  const head: Head = {
    ...slip,
    savedAt: Date.now(),
    mayPrune: !parcel.card.hasWorkInNoFile,
    card: await wrap(JSON.stringify(parcel.card)),
    state: await wrap(parcel.state),
  };
  const run = parcel.run && (await wrap(parcel.run));
  const isWritten = await withDatabase(async (database) => {
    const transaction = database.transaction(["heads", "runs"], "readwrite");
    const heads = transaction.objectStore("heads");
    const write = async () => {
      if ((await heads.get(slip.id))?.write !== over) return false;
      await Promise.all([
        heads.put(head),
        run && transaction.objectStore("runs").put(run, slip.id),
      ]);
      return true;
    };
    return (await Promise.all([write(), transaction.done]))[0];
  });
  if (!over) await prune();
  shelfRevision.value++;
  return isWritten;
}

async function prune(): Promise<void> {
  const heads = await newestFirst();
  const surplus = heads.filter((head) => head.mayPrune).slice(MOST_PRUNABLE);
  const isLost = (head: Head) =>
    typeof head.card !== "string" && Date.now() - head.savedAt > SEALED_LIFE_MS;
  for (const { id } of [...surplus, ...heads.filter(isLost)]) await unshelve(id);
}

/** Deletes one analysis, or all. */
export async function unshelve(id?: string): Promise<void> {
  await withDatabase(async (database) => {
    const transaction = database.transaction(["heads", "runs"], "readwrite");
    const stores = [transaction.objectStore("heads"), transaction.objectStore("runs")];
    await Promise.all([...stores.map((it) => (id ? it.delete(id) : it.clear())), transaction.done]);
  });
  deletions.postMessage(id);
  shelfRevision.value++;
}
