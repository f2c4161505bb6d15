import { FilePlus, FolderPlus } from "lucide-preact";
import { useStore } from "../app/context";
import { pickFiles, pickFolder } from "../app/intake";
import type { Feature } from "../app/slots";
import { Button, IconButton } from "../ui";
import { ComparePane } from "./compare/compare-pane";
import { ContrastPanel } from "./detail/contrast-panel";
import { NotePanel } from "./detail/note-panel";
import { RunnersPanel } from "./detail/runners-panel";
import { MapPane } from "./map/map-pane";
import { MatrixPane } from "./matrix/matrix-pane";
import { Keyboard, SHORTCUTS } from "./shortcuts";
import { SourcePane } from "./source/source-pane";
import { TestsPane } from "./tests-pane";
import { Workbench } from "./workbench";

function AddFiles() {
  return (
    <>
      <Button
        icon={FilePlus}
        title="Add tests, results or source, or a new run"
        onClick={pickFiles}
      >
        Add files
      </Button>
      <IconButton
        kind="plain"
        class="wide-only"
        icon={FolderPlus}
        label="Add a folder"
        onClick={pickFolder}
      />
    </>
  );
}

/** Keyed, so that no draft or dismissed warning passes from one analysis to the next. */
function WorkbenchScreen() {
  return <Workbench key={useStore().openings.value} />;
}

export const feature: Feature = {
  screens: [{ id: "workbench", title: "Workbench", component: WorkbenchScreen }],
  actions: [
    { id: "keyboard", order: 10, component: Keyboard },
    { id: "add-files", order: 80, component: AddFiles },
  ],
  tabs: [
    { id: "source", order: 10, label: "Source", key: "s", component: SourcePane },
    { id: "tests", order: 15, label: "Tests", key: "t", component: TestsPane },
    { id: "matrix", order: 20, label: "Matrix", key: "x", component: MatrixPane },
    { id: "map", order: 30, label: "Map", key: "m", component: MapPane },
    { id: "compare", order: 40, label: "Compare", key: "c", component: ComparePane },
  ],
  linePanels: [
    { id: "runners", order: 50, component: RunnersPanel },
    { id: "note", order: 70, component: NotePanel },
  ],
  testPanels: [{ id: "contrast", order: 20, component: ContrastPanel }],
  shortcuts: SHORTCUTS,
};
