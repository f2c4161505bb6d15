import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../app/context";
import type { RemoteSession } from "../engine/durable-session";
import type { Page } from "../generated/suspectra.js";
import { ErrorNotice, VirtualList, type VirtualListProps } from "../ui";

interface PagedListProps<Row> extends Pick<
  VirtualListProps,
  "label" | "rowHeight" | "maxRows" | "selected"
> {
  ask: (session: RemoteSession, start: number, count: number) => Promise<Page<Row>>;
  /** What `ask` depends on, as for `useQuery`. */
  inputs: unknown[];
  row: (row: Row) => ComponentChildren;
  isHeading?: (row: Row) => boolean;
  onSelect?: (row: Row, stepping: boolean, index: number) => void;
  onTotal?: (total: number) => void;
  empty?: ComponentChildren;
}

// Windows start and end on multiples of this, so that most scrolling asks for nothing.
const BLOCK = 40;

/** A virtual list whose rows stay in the worker, and are fetched as they come into sight. */
export function PagedList<Row>(props: PagedListProps<Row>) {
  const { ask, inputs, row, isHeading, onSelect, onTotal, empty, ...list } = props;
  const [firstBlock, setFirstBlock] = useState(0);
  const [lastBlock, setLastBlock] = useState(0);
  const start = Math.max(0, firstBlock - 1) * BLOCK;
  const count = (lastBlock + 2) * BLOCK - start;
  const { data, error } = useQuery(
    (session) => ask(session, start, count),
    [start, count, ...inputs],
  );
  const [wanted, setWanted] = useState<{ index: number; stepping: boolean } | null>(null);
  const { data: chosen } = useQuery(
    (session) => (wanted ? ask(session, wanted.index, 1) : undefined),
    [wanted],
  );

  useEffect(() => {
    if (data) onTotal?.(data.total);
  }, [data?.total]);
  useEffect(() => {
    if (!wanted || chosen?.start !== wanted.index) return;
    if (chosen.rows[0]) onSelect?.(chosen.rows[0], wanted.stepping, wanted.index);
    setWanted(null);
  }, [chosen]);

  if (error) return <ErrorNotice error={error} />;
  if (!data) return null;
  if (data.total === 0) return <>{empty}</>;
  const select = (index: number, stepping: boolean) => {
    const atHand = data.rows[index - data.start];
    if (atHand) onSelect?.(atHand, stepping, index);
    else setWanted({ index, stepping });
  };
  return (
    <VirtualList
      {...list}
      count={data.total}
      row={(index) => {
        const item = data.rows[index - data.start];
        return item ? row(item) : <span class="muted">…</span>;
      }}
      isHeading={(index) => {
        const item = data.rows[index - data.start];
        return item !== undefined && !!isHeading?.(item);
      }}
      onSelect={onSelect && select}
      onRange={(first, last) => {
        setFirstBlock(Math.floor(first / BLOCK));
        setLastBlock(Math.floor(last / BLOCK));
      }}
    />
  );
}
