// The rows of the ranking pane: by function, or as one flat list.
import type { Store } from "../app/store";
import type { RemoteSession } from "../engine/durable-session";
import type { Page, RankingRow } from "../generated/suspectra.js";
import { rankingFilter } from "./ranking-filter";

export const FLAT = "ranking.flat";
const OPENED = "ranking.opened";

export interface Listing {
  byFunction: boolean;
  /** Changes whenever the rows may, other than with the analysis. */
  key: string;
  page: (session: RemoteSession, start: number, count: number) => Promise<Page<RankingRow>>;
  position: (session: RemoteSession, element: number) => Promise<number | undefined>;
}

export function canGroup(store: Store): boolean {
  return store.overview.value?.level === "line" && !!store.summary.value?.functions;
}

function openedIn(store: Store): number[] {
  const opened = store.view.value.panes[OPENED];
  return Array.isArray(opened) ? opened.map(Number) : [];
}

/** Shows all the lines of a function, or only the leading ones again. */
export function toggleFunction(store: Store, id: number): void {
  const opened = [...new Set(openedIn(store)).symmetricDifference(new Set([id]))];
  store.navigate({ panes: { [OPENED]: opened } }, { replace: true });
}

export function listingOf(store: Store, flat = store.view.value.panes[FLAT] === true): Listing {
  const [filter, opened] = [rankingFilter(store), Uint32Array.from(openedIn(store))];
  const byFunction = !flat && canGroup(store);
  return {
    byFunction,
    key: JSON.stringify([filter, byFunction, opened]),
    async page(session, start, count) {
      if (byFunction) return session.functionPage(filter, opened, start, count);
      const page = await session.rankingPage(filter, start, count);
      return { ...page, rows: page.rows.map((line) => ({ line, heading: undefined })) };
    },
    position: (session, element) =>
      byFunction
        ? session.functionPosition(filter, opened, element)
        : session.rankingPosition(filter, element),
  };
}

/** Selects the line in a row. A heading passes the selection on, downwards unless `step` is -1. */
export async function selectRow(store: Store, position: number, step: 1 | -1 = 1): Promise<void> {
  const start = Math.max(0, step > 0 ? position : position - 1);
  const { rows } = await store.query((session) => listingOf(store).page(session, start, 2));
  const row = (step > 0 ? rows : rows.toReversed()).find(({ heading }) => !heading);
  if (row) store.selectElement(row.line.place.element, { replace: true });
}

export async function stepThroughRanking(store: Store, step: 1 | -1): Promise<void> {
  const element = store.element.peek();
  const at = await store.query((session) =>
    element === null ? undefined : listingOf(store).position(session, element),
  );
  if (at === undefined) await selectRow(store, 0);
  else if (at + step >= 0) await selectRow(store, at + step, at === 1 && step < 0 ? 1 : step);
}

/** Opens or closes the function of the selected line. */
export async function toggleSelectedFunction(store: Store): Promise<void> {
  const element = store.element.peek();
  if (element === null || !listingOf(store).byFunction) return;
  toggleFunction(store, await store.query((session) => session.functionId(element)));
}
