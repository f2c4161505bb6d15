// What a person has entered, which no input file could bring back.
import { signal } from "@preact/signals";
import type { Store } from "../app/store";
import { plural } from "../ui";

function workIn(store: Store): Record<string, unknown[]> {
  const choices = store.choices.value;
  if (!choices) return {};
  const { notes, feedback, groups, repairs } = choices;
  const entered = feedback.rounds.flat().filter((entry) => entry.failed !== undefined);
  return {
    mark: feedback.marks,
    note: notes,
    "entered outcome": entered,
    "edited group": groups,
    repair: [
      ...repairs.outcomes,
      ...repairs.left_out_tests,
      ...repairs.links,
      ...repairs.left_out_paths,
    ],
  };
}

/** Such as "2 marks and 1 note"; empty if there is none. */
export function describeWork(store: Store): string {
  const kinds = Object.entries(workIn(store)).filter(([, items]) => items.length > 0);
  return new Intl.ListFormat("en-GB").format(
    kinds.map(([noun, { length }]) => plural(length, noun)),
  );
}

const workInFile = signal("");

/** Notes that a file holds the work as it is now, or that none does. */
export function setWorkInFile(store: Store, isInFile: boolean): void {
  workInFile.value = isInFile ? JSON.stringify(workIn(store)) : "";
}

export function hasWorkInNoFile(store: Store): boolean {
  return describeWork(store) !== "" && JSON.stringify(workIn(store)) !== workInFile.value;
}
