import type { Store } from "../app/store";

/** The pane state that holds the selected group's id. */
export const SELECTED = "groups.selected";

/** Opens a group in the Groups tab. */
export function showGroup(store: Store, id: number, options?: { replace: boolean }): void {
  store.navigate({ tab: "groups", panes: { [SELECTED]: id } }, options);
}
