import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** An element's inner size in pixels, kept current. */
export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const observer = new ResizeObserver(() =>
      setSize({ width: target.clientWidth, height: target.clientHeight }),
    );
    observer.observe(target);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Lengths in pixels, as a `style`. */
export function pixels(lengths: Partial<Record<"left" | "top" | "width" | "height", number>>) {
  return Object.fromEntries(Object.entries(lengths).map(([side, length]) => [side, `${length}px`]));
}
