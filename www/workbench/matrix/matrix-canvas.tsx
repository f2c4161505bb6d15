import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useQuery, useStore } from "../../app/context";
import type { MatrixOptions, MatrixShape } from "../../generated/suspectra.js";
import { attempt, isDark, LONGEST_SCROLL, plural, pixels, useSize } from "../../ui";
import { placeLabel } from "../place";
import { selectTrial } from "../trial";
import { drawMatrix, readPalette, type Tile } from "./draw";
import { geometryOf, slant, type Cell } from "./geometry";
import { fetchTile } from "./tile";

interface MatrixCanvasProps {
  options: MatrixOptions;
  shape: MatrixShape;
  cell: number;
  onZoom: (step: number) => void;
}

const MOVES: Record<string, Cell> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

// Tiles start and end on multiples of this many cells, so that small scrolls only redraw.
const TILE_STEP = 16;

function span(offset: number, length: number, cell: number) {
  const first = Math.floor(offset / cell / TILE_STEP) * TILE_STEP;
  return [first, (Math.ceil(length / cell / TILE_STEP) + 1) * TILE_STEP] as const;
}

export function MatrixCanvas({ options, shape, cell, onZoom }: MatrixCanvasProps) {
  const store = useStore();
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(scroller);
  const [scroll, setScroll] = useState({ x: 0, y: 0 });
  const [cursor, setCursor] = useState<Cell>();
  const geometry = geometryOf(cell, size.width, !!store.summary.value?.files_with_source);
  const palette = useMemo(readPalette, [isDark.value]);
  const optionsKey = JSON.stringify(options);

  const [row, rows] = span(scroll.y, size.height, cell);
  const [column, columns] = span(scroll.x, size.width, cell);
  const { data: tile } = useQuery(
    (session) => fetchTile(session, options, { row, rows, column, columns }, geometry.hasLabels),
    [optionsKey, row, rows, column, columns, geometry.hasLabels],
  );
  const fetchCell = (at: Cell) =>
    store.query((session) => fetchTile(session, options, { ...at, rows: 1, columns: 1 }, true));
  const { data: underCursor } = useQuery(() => cursor && fetchCell(cursor), [optionsKey, cursor]);
  const selected = { row: shape.selected_row, column: shape.selected_column };

  useLayoutEffect(() => {
    if (!canvas.current || !tile) return;
    const viewport = { ...scroll, ...size };
    drawMatrix(canvas.current, { tile, geometry, viewport, palette, selected, cursor });
  });

  const reveal = ({ row, column }: Partial<Cell>) => {
    const nearest = (offset: number, room: number, index?: number) =>
      index === undefined
        ? offset
        : Math.min(index * cell, Math.max(offset, (index + 1) * cell - room));
    const view = scroller.current;
    view?.scrollTo(
      nearest(view.scrollLeft, view.clientWidth - geometry.left, column),
      nearest(view.scrollTop, view.clientHeight - geometry.top, row),
    );
  };
  useEffect(() => reveal({ row: selected.row }), [selected.row]);
  useEffect(() => reveal({ column: selected.column }), [selected.column]);

  // Zooming keeps the top left cell where it is.
  const previousCell = useRef(cell);
  useLayoutEffect(() => {
    const scale = cell / previousCell.current;
    previousCell.current = cell;
    scroller.current?.scrollTo(scroll.x * scale, scroll.y * scale);
  }, [cell]);

  const clamp = ({ row, column }: Cell): Cell => ({
    row: Math.max(0, Math.min(shape.rows - 1, row)),
    column: Math.max(0, Math.min(shape.columns - 1, column)),
  });
  const cellAt = ({ offsetX, offsetY }: MouseEvent) =>
    clamp({
      row: Math.floor((offsetY + scroll.y - geometry.top) / cell),
      column: Math.floor((offsetX - slant(geometry, offsetY) + scroll.x - geometry.left) / cell),
    });
  const open = (at: Cell, what: "line" | "test") =>
    attempt(async () => {
      const { lines, tests } = await fetchCell(at);
      if (what === "test" && tests[0]) selectTrial(store, tests[0].id);
      else if (lines[0]?.place) store.selectElement(lines[0].place.element);
    });

  const onKeyDown = (event: KeyboardEvent) => {
    const from = cursor ?? { row: selected.row ?? 0, column: selected.column ?? 0 };
    const move = MOVES[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (move) {
      const to = clamp({ row: from.row + move.row, column: from.column + move.column });
      setCursor(to);
      reveal(to);
    } else if (event.key === "Enter") open(from, event.shiftKey ? "test" : "line");
    else if (event.key === "+" || event.key === "=") onZoom(1);
    else if (event.key === "-") onZoom(-1);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <div
        ref={scroller}
        class="matrix-scroller"
        role="application"
        aria-label="Matrix of lines and tests. Arrow keys move, Enter selects the line, Shift and Enter the test."
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) =>
          setScroll({ x: currentTarget.scrollLeft, y: currentTarget.scrollTop })
        }
        onWheel={(event) => {
          if (!event.ctrlKey) return;
          event.preventDefault();
          onZoom(event.deltaY < 0 ? 1 : -1);
        }}
      >
        <div
          style={pixels({
            width: Math.min(geometry.left + shape.columns * cell, LONGEST_SCROLL),
            height: Math.min(geometry.top + shape.rows * cell, LONGEST_SCROLL),
          })}
        >
          <canvas
            ref={canvas}
            style={pixels(size)}
            onMouseMove={(event) => {
              const at = cellAt(event);
              if (at.row !== cursor?.row || at.column !== cursor.column) setCursor(at);
            }}
            onMouseLeave={() => setCursor(undefined)}
            onClick={(event) => open(cellAt(event), event.offsetY < geometry.top ? "test" : "line")}
          />
        </div>
      </div>
      <p class="matrix-status muted small truncate" role="status">
        {cursor && underCursor
          ? describe(underCursor)
          : `${plural(shape.lines, "line")} in ${plural(shape.rows, "row")}, ` +
            `${plural(shape.tests, store.overview.value?.by_groups ? "group" : "test")} in ` +
            `${plural(shape.columns, "column")}.`}
      </p>
    </>
  );
}

function describe({ lines: [line], tests: [test], cells }: Tile): string {
  if (!line?.place || !test) return "";
  const alike = (folded: number) => (folded > 1 ? ` and ${folded - 1} alike` : "");
  return (
    `${placeLabel(line.place)}${alike(line.folded)}: ${cells[0] ? "run" : "not run"} by ` +
    `${test.name}${alike(test.folded)} (${test.outcome})`
  );
}
