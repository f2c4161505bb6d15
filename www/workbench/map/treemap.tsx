import { hierarchy, treemap, type HierarchyRectangularNode } from "d3-hierarchy";
import { useMemo, useRef } from "preact/hooks";
import { useQuery, useStore } from "../../app/context";
import type { MapNode, Place } from "../../generated/suspectra.js";
import { heatStep, plural, pixels, useSize } from "../../ui";

type Box = HierarchyRectangularNode<MapNode>;

const TITLE_HEIGHT = 22;

/** Whether a box has room for a title and for what is in it. */
const isRoomy = (box: Box) => box.x1 - box.x0 > 32 && box.y1 - box.y0 > TITLE_HEIGHT * 2;

function layOut(root: MapNode, width: number, height: number): Box[] {
  const tree = hierarchy(root)
    .sum((node) => (node.children.length > 0 ? 0 : node.lines))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const boxes = treemap<MapNode>()
    .size([width, height])
    .round(true)
    .paddingInner((box) => (box.depth === 0 ? 6 : 2))
    .paddingOuter((box) => (box.depth === 0 ? 0 : 3))
    .paddingTop((box) => (box.depth === 0 ? 0 : TITLE_HEIGHT))(tree)
    .descendants();
  if (boxes.length === 1) return boxes;
  return boxes.filter((box) => box.parent && box.ancestors().slice(1, -1).every(isRoomy));
}

/** A method's box lies in its file's, so it need not repeat the class or list the parameters. */
function caption({ kind, name }: MapNode): string {
  return kind === "function" ? name.replace(/^.*#|\(.*\)$/g, "") || name : name;
}

function holds(node: MapNode, place: Place): boolean {
  if (node.kind === "folder") return place.path.startsWith(`${node.path}/`);
  if (node.kind === "file") return place.path === node.path;
  return node.kind === "function" && place.path === node.path && place.function === node.name;
}

export function Treemap({ root, onOpen }: { root: MapNode; onOpen: (node: MapNode) => void }) {
  const store = useStore();
  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(host);
  const boxes = useMemo(() => layOut(root, width, height), [root, width, height]);
  const element = store.element.value;
  const { data: selected } = useQuery(
    (session) => (element === null ? undefined : session.lineView(element)),
    [element],
  );
  return (
    <div
      ref={host}
      class="map-area"
      role="img"
      aria-label="Map of the code by size and suspicion. “Show as a table” gives it as text."
    >
      {boxes.map((box) => {
        const { data: node, x0, y0, x1, y1 } = box;
        const isOpen = node.children.length > 0 && isRoomy(box);
        const isSelected = !isOpen && selected && holds(node, selected.place);
        return (
          <div
            class={`map-box ${isOpen ? "open" : `heat-${heatStep(node.heat)}`} ${isSelected ? "selected" : ""}`}
            style={pixels({ left: x0, top: y0, width: x1 - x0, height: y1 - y0 })}
            title={`${node.name}: ${plural(node.lines, "line")}${node.rank ? `, best rank ${node.rank}` : ""}`}
            onClick={() => onOpen(node)}
          >
            {x1 - x0 > 44 && y1 - y0 >= TITLE_HEIGHT && <div class="truncate">{caption(node)}</div>}
          </div>
        );
      })}
    </div>
  );
}
