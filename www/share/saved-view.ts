// The view as a saved analysis holds it. The selection is by name, since ids may shift on the way.
import { batch } from "@preact/signals";
import type { Store } from "../app/store";
import { restoreView } from "../app/view";

export async function savedView(store: Store): Promise<string> {
  const { tab, panes } = store.view.peek();
  return JSON.stringify({
    title: store.title.peek(),
    tab,
    panes,
    ...(await store.selectionNames()),
  });
}

/** Shows the view of a saved analysis that was just opened, if it has one. */
export async function showSavedView(store: Store, fresh: boolean): Promise<void> {
  const json = await store.query((session) => session.takeSavedView());
  if (!json || !fresh) return;
  const saved = Object(JSON.parse(json)) as Record<string, unknown>;
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  const ids = await store.query((session) =>
    session.selectionIds({ element: text(saved.element), test: text(saved.test) }),
  );
  batch(() => {
    store.title.value = text(saved.title) || store.title.peek();
    store.view.value = restoreView({ ...saved, element: ids.element, test: ids.test });
  });
}
