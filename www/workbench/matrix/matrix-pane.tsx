import { Table2, ZoomIn, ZoomOut } from "lucide-preact";
import { usePaneState, useQuery, useStore } from "../../app/context";
import type { MatrixOptions } from "../../generated/suspectra.js";
import { Checkbox, Empty, ErrorNotice, IconButton, Select } from "../../ui";
import { ZOOMS } from "./geometry";
import { MatrixCanvas } from "./matrix-canvas";
import { MatrixTable } from "./matrix-table";
import "./matrix.css";

const LINE_ORDERS = [
  { value: "suspicion", label: "By suspicion" },
  { value: "source", label: "In source order" },
] as const;

const TEST_ORDERS = [
  { value: "outcome", label: "Failing first" },
  { value: "name", label: "By name" },
  { value: "size", label: "By lines run" },
] as const;

const DEFAULTS: MatrixOptions = { lines: "suspicion", tests: "outcome", fold: true };

/** Which tests run which lines. */
export function MatrixPane() {
  const store = useStore();
  const [options, setOptions] = usePaneState("matrix.options", DEFAULTS);
  const [zoom, setZoom] = usePaneState("matrix.zoom", ZOOMS.length - 2);
  const [asTable, setAsTable] = usePaneState("matrix.table", false);
  const selection = {
    element: store.element.value ?? undefined,
    test: store.view.value.test ?? undefined,
  };
  const { data: shape, error } = useQuery(
    (session) => session.matrixShape(options, selection),
    [JSON.stringify(options), selection.element, selection.test],
  );
  const zoomBy = (step: number) => ZOOMS[zoom + step] && setZoom(zoom + step);
  return (
    <>
      <div class="pane-bar">
        <Select
          label="Lines"
          value={options.lines}
          options={LINE_ORDERS}
          onChange={(lines) => setOptions({ ...options, lines })}
        />
        <Select
          label={store.overview.value?.by_groups ? "Groups" : "Tests"}
          value={options.tests}
          options={TEST_ORDERS}
          onChange={(tests) => setOptions({ ...options, tests })}
        />
        <Checkbox checked={options.fold} onChange={(fold) => setOptions({ ...options, fold })}>
          <abbr title="Identical rows, and identical columns, are drawn once">Fold</abbr>
        </Checkbox>
        <span class="matrix-tools grow">
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            disabled={asTable}
            onClick={() => zoomBy(-1)}
          />
          <IconButton icon={ZoomIn} label="Zoom in" disabled={asTable} onClick={() => zoomBy(1)} />
          <IconButton
            icon={Table2}
            label="Show as a table"
            aria-pressed={asTable}
            onClick={() => setAsTable(!asTable)}
          />
        </span>
      </div>
      {error ? (
        <ErrorNotice error={error} />
      ) : !shape ? (
        <Empty title="Arranging the matrix…" />
      ) : asTable ? (
        <MatrixTable key={JSON.stringify(options)} options={options} shape={shape} />
      ) : (
        <MatrixCanvas options={options} shape={shape} cell={ZOOMS[zoom] ?? 16} onZoom={zoomBy} />
      )}
    </>
  );
}
