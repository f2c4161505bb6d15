/** What the workbench shows. It is plain data: the back button and shared files restore it. */
export interface View {
  tab: string;
  /** The selected line's element. With none, the first of the ranking is selected. */
  element: number | null;
  /** The test that is open beside the tabs, in place of the selected line. */
  test: number | null;
  /** Each pane's own state, by `usePaneState`. */
  panes: Record<string, unknown>;
}

export const INITIAL_VIEW: View = {
  tab: "source",
  element: null,
  test: null,
  panes: {},
};

/** A view from outside the page, with whatever is missing or malformed set to its default. */
export function restoreView(saved: unknown): View {
  const { tab, element, test, panes } = Object(saved) as Record<keyof View, unknown>;
  const id = (value: unknown) => (Number.isInteger(value) ? (value as number) : null);
  return {
    tab: typeof tab === "string" ? tab : INITIAL_VIEW.tab,
    element: id(element),
    test: id(test),
    panes: Object(panes) as View["panes"],
  };
}
