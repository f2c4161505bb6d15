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

export const route = signal(readRoute());

/** Opens `#screen` or `#screen/path`. Plain links to those addresses work too. */
export function go(target: string, { replace = false } = {}): void {
  const isCurrent = location.hash.slice(1) === target;
  history[replace || isCurrent ? "replaceState" : "pushState"](null, "", `#${target}`);
  route.value = readRoute();
}

/** Makes the back button step through screens and through the store's views. */
export function followHistory(store: Store): void {
  const state = (view: View): HistoryState => ({ view, inputs: store.inputsId });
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
    route.value = readRoute();
    const saved = event.state as Partial<HistoryState> | null;
    if (!saved?.view) return;
    const view = restoreView(saved.view);
    store.view.value =
      saved.inputs === store.inputsId ? view : { ...store.view.peek(), tab: view.tab };
  });
}
