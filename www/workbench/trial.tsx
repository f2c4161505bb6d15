import type { Store } from "../app/store";

/** Opens a test or, when the ranking counts groups, a group. */
export function selectTrial(store: Store, id: number): void {
  if (!store.overview.peek()?.by_groups) return store.selectTest(id);
  store.navigate({ tab: "groups", panes: { ...store.view.peek().panes, "groups.selected": id } });
}

/** A test's name, cut at its start: names in one suite differ at the end. */
export function TrialName({ name }: { name: string }) {
  return (
    <span class="truncate" style={{ direction: "rtl" }} title={name}>
      <bdi dir="ltr">{name}</bdi>
    </span>
  );
}
