import { Table2 } from "lucide-preact";
import { usePaneState, useQuery, useStore } from "../../app/context";
import type { MapNode } from "../../generated/suspectra.js";
import { ErrorNotice, formatCount, HeatLegend, IconButton, Meter, Table } from "../../ui";
import "./map.css";
import { Treemap } from "./treemap";

/** Folders, files and functions, sized by their measured lines and coloured by their hottest. */
export function MapPane() {
  const store = useStore();
  const [path, setPath] = usePaneState("map.path", "");
  const [asTable, setAsTable] = usePaneState("map.table", false);
  const { data: root, error } = useQuery((session) => session.map(path), [path]);
  if (error) return <ErrorNotice error={error} />;
  if (!root) return null;

  const open = (node: MapNode) => {
    if (node.kind === "folder" || (node.kind === "file" && node.children.length > 1))
      setPath(node.path);
    store.selectElement(node.hottest);
  };
  const steps = root.path ? root.path.split("/") : [];
  return (
    <>
      <div class="pane-bar">
        <nav class="map-trail grow" aria-label="Folders">
          <button type="button" class="link" onClick={() => setPath("")}>
            All
          </button>
          {steps.map(
            (step, depth) =>
              step && (
                <button
                  type="button"
                  class="link"
                  onClick={() => setPath(steps.slice(0, depth + 1).join("/"))}
                >
                  {step}
                </button>
              ),
          )}
        </nav>
        <HeatLegend />
        <IconButton
          icon={Table2}
          label="Show as a table"
          aria-pressed={asTable}
          onClick={() => setAsTable(!asTable)}
        />
      </div>
      {asTable ? <MapTable root={root} onOpen={open} /> : <Treemap root={root} onOpen={open} />}
    </>
  );
}

function MapTable({ root, onOpen }: { root: MapNode; onOpen: (node: MapNode) => void }) {
  return (
    <div class="padded">
      <Table
        label="Contents, most suspicious first"
        rows={root.children}
        columns={[
          {
            title: "Name",
            cell: (node) => (
              <button type="button" class="link" onClick={() => onOpen(node)}>
                {node.name}
              </button>
            ),
          },
          { title: "Kind", cell: (node) => node.kind },
          { title: "Lines", numeric: true, cell: (node) => formatCount(node.lines) },
          { title: "Best rank", numeric: true, cell: ({ rank }) => rank && formatCount(rank) },
          { title: "Suspicion", cell: (node) => <Meter share={node.heat} /> },
        ]}
      />
    </div>
  );
}
