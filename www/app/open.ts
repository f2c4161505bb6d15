// From files to an open analysis.
import { signal } from "@preact/signals";

import type { Diagnostic, Summary } from "../generated/suspectra.js";
import { plural, toast } from "../ui";
import { addToAnalysis } from "./arrivals";
import type { InputFile } from "./files";
import { loading, titleOf } from "./loading";
import { go, route } from "./router";
import { announceLoaded, slot, type Example } from "./slots";
import type { Store } from "./store";

/** Why the last files gave nothing to open. The first screen shows it. */
export const refusal = signal<Diagnostic[]>([]);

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
    store.history.clear();
    await announceLoaded(store, true);
  }
  go(opened ? "workbench" : "", { replace });
}

/** Whether files given now would join the open analysis. */
export function joinsByDefault(store: Store): boolean {
  return route.value.screen === "workbench" && !!store.summary.value;
}

/** Loads files, into the open analysis or a `fresh` one, and shows the result. */
export async function openFiles(
  store: Store,
  files: InputFile[],
  { fresh = !joinsByDefault(store), replace = false, isPasted = false } = {},
): Promise<void> {
  if (files.length === 0) return toast("There are no files in that.", "warning");
  for (const opener of slot("openers")) if (await opener.open(files, store)) return;
  if (fresh || (await addToAnalysis(store, files, isPasted)) === "apart") {
    await startAnalysis(store, files, { replace });
  }
}

export async function openExample(store: Store, example: Example): Promise<void> {
  await startAnalysis(store, await example.files(), { example });
}
