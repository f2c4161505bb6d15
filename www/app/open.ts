// From files to an open analysis.
import { signal } from "@preact/signals";
import type { Mutation } from "../engine/durable-session";
import type { Diagnostic, Summary } from "../generated/suspectra.js";
import { formatCount, plural, toast } from "../ui";
import type { InputFile } from "./files";
import { go, route } from "./router";
import { announceLoaded, slot, type Example } from "./slots";
import type { Report, Store } from "./store";

/** Why the last files gave nothing to open. The first screen shows it. */
export const refusal = signal<Diagnostic[]>([]);

const SNAPSHOT_LIMIT_BYTES = 64e6;

/** A browser cannot read a file again once it has changed on disk, as it will on the next run. */
async function snapshot(files: File[]): Promise<void> {
  if (files.reduce((total, file) => total + file.size, 0) > SNAPSHOT_LIMIT_BYTES) return;
  for (const [index, file] of files.entries()) {
    files[index] = await file.arrayBuffer().then(
      (bytes) => new File([bytes], file.name),
      () => file,
    );
  }
}

/** The mutation that reads files into a session. */
export function loading(inputs: InputFile[], report: Report): Mutation {
  // Browsers list a folder in any order, and the same files should give the same view.
  const sorted = inputs.toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  const files = sorted.map(({ file }) => file);
  const paths = sorted.map(({ path }) => path);
  let copied: Promise<void> | undefined;
  return async (session) => {
    await session.load(files, paths, (done: number, total: number, path: string) =>
      report(total > 0 ? done / total : undefined, path),
    );
    copied ??= snapshot(files);
  };
}

/** The folder that holds all the files, or else the first file and how many others there are. */
export function titleOf(files: InputFile[]): string {
  const [first = "", ...others] = new Set(files.map(({ path }) => path.split("/")[0]));
  return others.length === 0 ? first : `${first} and ${formatCount(others.length)} more`;
}

async function mayClose(store: Store): Promise<boolean> {
  if (!store.summary.peek()) return true;
  for (const guard of slot("guards")) if (!(await guard.mayClose(store))) return false;
  return true;
}

function holdsSomething({ lines, tests, diagnostics }: Summary): boolean {
  const isEmpty = lines === 0 && Object.values(tests).every((count) => count === 0);
  refusal.value = isEmpty ? diagnostics : [];
  return !isEmpty;
}

interface Start {
  example?: Example;
  /** Takes the place of the present history entry instead of adding one. */
  replace?: boolean;
}

async function startAnalysis(store: Store, files: InputFile[], { example, replace }: Start) {
  if (!(await mayClose(store))) return;
  const opened = await store.withTask(`Reading ${plural(files.length, "file")}`, (report) =>
    store.replace(loading(files, report), {
      accept(summary) {
        if (!holdsSomething(summary)) return false;
        store.title.value = example?.title ?? titleOf(files);
        store.isExample.value = example !== undefined;
        return true;
      },
    }),
  );
  if (opened) {
    await example?.prepare?.(store);
    await announceLoaded(store, true);
  }
  go(opened ? "workbench" : "", { replace });
}

/** Whether files given now would join the open analysis. */
export function joinsByDefault(store: Store): boolean {
  return route.value.screen === "workbench" && !!store.summary.value && !store.isExample.value;
}

/** Loads files, into the open analysis or a `fresh` one, and shows the result. */
export async function openFiles(
  store: Store,
  files: InputFile[],
  { fresh = !joinsByDefault(store), replace = false } = {},
): Promise<void> {
  if (files.length === 0) return toast("There are no files in that.", "warning");
  for (const opener of slot("openers")) if (await opener.open(files, store)) return;
  if (fresh) return startAnalysis(store, files, { replace });
  await store.withTask(`Reading ${plural(files.length, "file")}`, (report) =>
    store.mutate(loading(files, report)),
  );
  store.isExample.value = false;
  await announceLoaded(store, false);
}

export async function openExample(store: Store, example: Example): Promise<void> {
  await startAnalysis(store, await example.files(), { example });
}
