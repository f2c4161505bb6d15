import { useStore } from "../app/context";
import { PickButtons } from "../app/intake";
import { Boundary, Parts, useParts } from "../app/parts";
import { slot } from "../app/slots";
import { Tabs } from "../ui";
import { Answer, Toolbar } from "./answer";
import { DetailPane } from "./detail/detail-pane";
import { FailureCard } from "./failure";
import { RankingPane } from "./ranking-pane";
import "./workbench.css";

/** The answer and the linked panes. */
export function Workbench() {
  const overview = useStore().overview.value;
  if (!overview) return null;
  return (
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
      <FailureCard />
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
      <PickButtons />
    </div>
  );
}
