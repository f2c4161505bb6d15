import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RemoteSession } from "../engine/durable-session";
import { Cancelled, Crashed } from "../engine/errors";
import { showError } from "../ui";
import type { Store } from "./store";

/** Views draw the nearest store, so any screen can mount them over an analysis of its own. */
export const StoreContext = createContext<Store | null>(null);

export function useStore(): Store {
  const store = useContext(StoreContext);
  if (!store) throw new Error("This view needs a StoreContext.Provider above it.");
  return store;
}

export interface Query<T> {
  /** The latest answer. It stays while a newer one is on its way, so nothing flickers. */
  data?: T;
  error?: unknown;
}

/**
 * Runs `work` whenever `inputs` change. One call runs at a time and only the newest waits, so fast
 * scrolling or typing never builds a queue in the worker.
 */
export function useAsync<T>(work: () => Promise<T> | undefined, inputs: unknown[]): Query<T> {
  const [query, setQuery] = useState<Query<T>>({});
  const runner = useRef<{ next?: typeof work; busy: boolean }>({ busy: false }).current;

  const drain = async () => {
    runner.busy = true;
    let crashed: typeof work | undefined;
    for (let current = runner.next; current; current = runner.next) {
      try {
        setQuery({ data: await current() });
      } catch (error) {
        // The worker was restarted for another call's sake: ask the new one.
        if (error instanceof Cancelled) continue;
        // Only a call that has ended two workers is taken to be the cause.
        if (error instanceof Crashed && crashed !== current) {
          crashed = current;
          showError(error);
          continue;
        }
        if (runner.next === current) setQuery({ error });
      }
      if (runner.next === current) runner.next = undefined;
    }
    runner.busy = false;
  };

  useLayoutEffect(() => {
    runner.next = work;
    if (!runner.busy) void drain();
    return () => (runner.next = undefined);
  }, inputs);
  return query;
}

/** Asks the core, and asks again whenever the analysis or one of `inputs` changes. */
export function useQuery<T>(
  ask: (session: RemoteSession) => Promise<T> | undefined,
  inputs: unknown[] = [],
): Query<T> {
  const store = useStore();
  return useAsync(() => store.query(ask) as Promise<T>, [store, store.revision.value, ...inputs]);
}

/** Like `useState`, but kept in the view, so that it is shared and survives a change of tab. */
export function usePaneState<T>(key: string, initial: T): [T, (value: T) => void] {
  const store = useStore();
  const saved = store.view.value.panes[key];
  const set = (value: T) => store.navigate({ panes: { [key]: value } }, { replace: true });
  const fits = saved !== undefined && (initial === null || typeof saved === typeof initial);
  return [fits ? (saved as T) : initial, set];
}
