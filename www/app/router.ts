import { signal } from "@preact/signals";
import type { Store } from "./store";
import { restoreView, type View } from "./view";

export interface Route {
  /** A screen's id; the first screen's is empty. */
  screen: string;
  path: string;
}

interface HistoryState {
  view: View;
  /** Ids in a view mean something only for the inputs that it was made with. */
  inputs: string;
}

// Browsers refuse history updates that come as fast as a held key repeats.
const SETTLE_MS = 200;

function readRoute(): Route {
  const [screen = "", ...path] = location.hash.slice(1).split("/");
  return { screen, path: path.join("/") };
}

/** What survives a reload of this tab, and no other page can read. Every history entry carries it. */
export const tabState = Object((history.state as { tab?: unknown } | null)?.tab) as Record<
  string,
  unknown
>;

export function setTabState(change: Record<string, unknown> = {}): void {
  history.replaceState({ ...history.state, tab: Object.assign(tabState, change) }, "");
}

export const route = signal(readRoute());

/** Opens `#screen` or `#screen/path`. Plain links to those addresses work too. */
export function go(target: string, { replace = false } = {}): void {
  const isCurrent = location.hash.slice(1) === target;
  history[replace || isCurrent ? "replaceState" : "pushState"]({ tab: tabState }, "", `#${target}`);
  route.value = readRoute();
}

/** Makes the back button step through screens and through the store's views. */
export function followHistory(store: Store): void {
  const state = (view: View) => ({ view, inputs: store.inputsId, tab: tabState });
  let settling: number | undefined;

  store.onNavigate = (previous, push) => {
    clearTimeout(settling);
    if (route.peek().screen !== "workbench") return;
    if (push) {
      history.replaceState(state(previous), "");
      history.pushState(state(store.view.peek()), "");
    } else {
      settling = setTimeout(() => history.replaceState(state(store.view.peek()), ""), SETTLE_MS);
    }
  };

  addEventListener("popstate", (event) => {
    clearTimeout(settling);
    setTabState();
    route.value = readRoute();
    const saved = event.state as Partial<HistoryState> | null;
    if (!saved?.view) return;
    const view = restoreView(saved.view);
    store.view.value =
      saved.inputs === store.inputsId ? view : { ...store.view.peek(), tab: view.tab };
  });
}
