import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { pixels } from "./size";

/** In pixels. Firefox ignores a size much larger than this. */
export const LONGEST_SCROLL = 17_000_000;

export interface VirtualListProps {
  label: string;
  count: number;
  /** In pixels; the same for every row. */
  rowHeight: number;
  row: (index: number) => ComponentChildren;
  /** The selected row, which is kept in sight. */
  selected?: number;
  /** Whether a row is the title of those below it. Arrow keys pass over it. */
  isHeading?: (index: number) => boolean;
  /** Makes this a list box. `stepping` is true when an arrow key moved the selection. */
  onSelect?: (index: number, stepping: boolean) => void;
  /** Told which rows are rendered, so that their data can be fetched. */
  onRange?: (first: number, last: number) => void;
  /** Makes the list as tall as its rows, up to this many. Otherwise it fills a flex column. */
  maxRows?: number;
}

function useVirtualizer(count: number, rowHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  const options = {
    count,
    estimateSize: () => rowHeight,
    getScrollElement: () => scroller.current,
    onChange: () => redraw(),
    overscan: 8,
    // The row above the selected one may be its heading.
    scrollPaddingStart: rowHeight,
    observeElementOffset,
    observeElementRect,
    scrollToFn: elementScroll,
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLDivElement, HTMLElement>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  return { scroller, virtualizer };
}

/** A list that renders only the rows in sight. */
export function VirtualList(props: VirtualListProps) {
  const { label, count, rowHeight, row, selected, isHeading, onSelect, onRange, maxRows } = props;
  const { scroller, virtualizer } = useVirtualizer(count, rowHeight);
  const id = useId();
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const last = items.at(-1)?.index ?? 0;

  useLayoutEffect(() => onRange?.(first, last), [first, last]);
  useEffect(() => {
    if (selected !== undefined && selected < count) virtualizer.scrollToIndex(selected);
  }, [selected, count]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && selected !== undefined) return onSelect?.(selected, false);
    const at = selected ?? -1;
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight);
    const target = {
      ArrowDown: at + 1,
      ArrowUp: at - (isHeading?.(at - 1) ? 2 : 1),
      PageDown: at + page,
      PageUp: at - page,
      Home: 0,
      End: count - 1,
    }[event.key];
    if (target === undefined || !onSelect || count === 0) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(count - 1, target)), true);
  };

  const roleOf = (index: number) =>
    isHeading?.(index)
      ? ({ role: "presentation", "data-current": index === selected } as const)
      : ({
          role: onSelect ? "option" : "listitem",
          "aria-selected": onSelect && index === selected,
          "aria-posinset": index + 1,
          "aria-setsize": count,
        } as const);
  const selectedIsRendered =
    selected !== undefined && selected >= first && selected <= last && !isHeading?.(selected);
  return (
    <div
      ref={scroller}
      class="virtual-list"
      style={
        maxRows ? { flex: "none", height: `${Math.min(count, maxRows) * rowHeight}px` } : undefined
      }
      role={onSelect ? "listbox" : "list"}
      aria-label={label}
      aria-activedescendant={onSelect && selectedIsRendered ? `${id}-${selected}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div
        style={{
          position: "relative",
          height: `${Math.min(virtualizer.getTotalSize(), LONGEST_SCROLL)}px`,
        }}
      >
        {items.map(({ index, start }) => (
          <div
            key={index}
            id={`${id}-${index}`}
            class="virtual-row"
            style={pixels({ height: rowHeight, top: start })}
            {...roleOf(index)}
            onClick={() => onSelect?.(index, false)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
