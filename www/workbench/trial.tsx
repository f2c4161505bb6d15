import type { Store } from "../app/store";
import { showGroup } from "../groups/selection";

/** Opens a test or, when the ranking counts groups, a group. */
export function selectTrial(store: Store, id: number): void {
  if (store.overview.peek()?.by_groups) showGroup(store, id);
  else store.selectTest(id);
}

/** A name, cut at its start: those of tests, files and lines differ at the end. */
export function LongName({ name }: { name: string }) {
  return (
    <span class="truncate" style={{ direction: "rtl" }} title={name}>
      <bdi dir="ltr">{name}</bdi>
    </span>
  );
}
