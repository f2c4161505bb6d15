// Files that reach an open analysis. They are read by themselves first, to see what they are to it.
import { signal } from "@preact/signals";
import type { DurableSession } from "../engine/durable-session";
import type { Arrival, RunChange } from "../generated/suspectra.js";
import { ask, plural, toast } from "../ui";
import type { InputFile } from "./files";
import type { Step } from "./history";
import { loading, titleOf } from "./loading";
import { announceLoaded } from "./slots";
import type { Store } from "./store";

/** What the last files did, where that is more than adding to the run. */
export interface News {
  title: string;
  remarks: string[];
  change?: RunChange;
  /** The step that undoes it. */
  step: Step;
}

export const news = signal<News | null>(null);

function tell(store: Store, told: Omit<News, "step">): void {
  const step = store.history.undo.peek().at(-1);
  news.value = step ? { ...told, step } : null;
}

const reading = (files: InputFile[]) => `Reading ${plural(files.length, "file")}`;

async function join(store: Store, files: InputFile[]): Promise<void> {
  const title = `Added ${titleOf(files)}`;
  const conflict = await store.withTask(reading(files), (report) =>
    store.join(loading(files, report), title),
  );
  if (conflict) tell(store, { title: `${title}.`, remarks: [conflict] });
}

async function renew(store: Store, run: DurableSession, { leftovers, remarks }: Arrival) {
  const change = await store.withTask("Replacing the run", async () => {
    await run.mutate((session) =>
      Promise.all(leftovers.map((it) => session.loadText(it.path, it.text))),
    );
    return store.renew(run, "A new run replaced the earlier one");
  });
  const title = "This run replaces the earlier one.";
  tell(store, { title, change, remarks: [...remarks, ...change.remarks] });
}

async function mergeWork(store: Store, other: DurableSession, name: string): Promise<void> {
  const [before, label] = [store.history.undo.peek().at(-1), `Added ${name}`];
  const remark = await store.changeChoices(async (own) => own.mergeWork(await other.get()), {
    label,
  });
  if (store.history.undo.peek().at(-1) === before) toast(remark);
  else tell(store, { title: `${label}.`, remarks: [remark] });
}

function askWhereTo(store: Store, files: InputFile[]) {
  return ask({
    title: "Is this another project?",
    text: `${titleOf(files)} covers none of the code in “${store.title.peek()}”.`,
    answers: [
      { value: "part" as const, label: "Add it to this analysis" },
      { value: "apart" as const, label: "Open it by itself", kind: "primary" },
    ],
  });
}

/** Lets files join the open analysis or replace its run, unless they should be opened "apart". */
export async function addToAnalysis(store: Store, files: InputFile[], isPasted: boolean) {
  const arrived = store.newSession();
  let isInUse = false;
  try {
    const arrival = await store.withTask(reading(files), (report) =>
      store.examine(arrived, loading(files, report)),
    );
    if (isPasted && !arrival.has_data) {
      return toast(
        "Nothing was added: the pasted text holds no coverage, results, groups or diff.",
      );
    }
    if (arrival.kinship === "unrelated") {
      const answer =
        arrival.is_saved || store.isExample.peek() ? "apart" : await askWhereTo(store, files);
      if (answer !== "part") return answer;
    }
    if (arrival.kinship === "new_run") {
      await renew(store, arrived, arrival);
      isInUse = true;
    } else if (arrival.kinship === "same_run") {
      await mergeWork(store, arrived, titleOf(files));
    } else {
      await join(store, files);
    }
    store.isExample.value = false;
    await announceLoaded(store, false);
  } finally {
    if (!isInUse) arrived.free();
  }
}
