import { FolderOpen } from "lucide-preact";
import { useStore } from "../app/context";
import { pickFiles, pickFolder } from "../app/intake";
import { Boundary, HiddenParts, Parts, useParts } from "../app/parts";
import { slot } from "../app/slots";
import { Button, Tabs } from "../ui";
import { Answer, Toolbar } from "./answer";
import { DetailPane } from "./detail/detail-pane";
import { RankingPane } from "./ranking-pane";
import "./workbench.css";

/** The answer and the linked panes. `hidden` holds the ids of slot entries to leave out. */
export function Workbench({ hidden = [] }: { hidden?: readonly string[] }) {
  const overview = useStore().overview.value;
  if (!overview) return null;
  return (
    <HiddenParts.Provider value={hidden}>
      <div class="workbench">
        <div class="workbench-head">
          <Answer />
          <Toolbar />
        </div>
        <div
          class={overview.ranked > 0 ? "workbench-notices stack brief" : "workbench-notices stack"}
        >
          <Parts of={slot("notices")} />
        </div>
        {overview.has_coverage ? (
          <div class={overview.ranked > 0 ? "panes" : "panes unranked"}>
            {overview.ranked > 0 && <RankingPane />}
            <Views />
            <DetailPane />
          </div>
        ) : (
          <MoreFiles />
        )}
      </div>
    </HiddenParts.Provider>
  );
}

function Views() {
  const store = useStore();
  const tabs = useParts(slot("tabs"));
  const tab = tabs.find(({ id }) => id === store.view.value.tab) ?? tabs[0];
  if (!tab) return null;
  return (
    <section class="pane views-pane" aria-label="Views">
      <Tabs label="Views" tabs={tabs} selected={tab.id} onSelect={(tab) => store.navigate({ tab })}>
        <Boundary key={tab.id}>
          <tab.component />
        </Boundary>
      </Tabs>
    </section>
  );
}

function MoreFiles() {
  return (
    <div class="workbench-more">
      <p class="muted">What you gave is kept. Drop the rest anywhere on this page.</p>
      <div class="row">
        <Button onClick={pickFiles}>Choose files</Button>
        <Button icon={FolderOpen} onClick={pickFolder}>
          Choose a folder
        </Button>
      </div>
    </div>
  );
}
