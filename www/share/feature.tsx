import { useEffect } from "preact/hooks";
import { useStore } from "../app/context";
import { go, route } from "../app/router";
import type { Feature } from "../app/slots";
import { attempt, Empty } from "../ui";
import { guardTab, mayClose } from "./guard";
import { followChanges } from "./keeper";
import { onLoaded, openAtStart, openLink } from "./opening";
import { ShareButton } from "./share-dialog";
import "./share.css";
import { KeptWorkNotice, RecentAnalyses, StorageStatus } from "./storage";

function LinkScreen({ path }: { path: string }) {
  const store = useStore();
  useEffect(() => {
    // If it was cancelled, the analysis that was open still is.
    const leave = () => route.peek().path === path && go("workbench", { replace: true });
    attempt(() => openLink(store, path).finally(leave));
  }, [path]);
  return <Empty title="Opening the link…" />;
}

/** The script-free report of this file, if it is an export. The page empties its place at the start. */
const report = [...document.querySelectorAll("#app > style, #app > .report")];

function ReportScreen() {
  return <div ref={(element) => element?.append(...report)} />;
}

export const feature: Feature = {
  actions: [
    { id: "storage", order: 10, component: StorageStatus },
    { id: "share", order: 90, component: ShareButton },
  ],
  notices: [{ id: "kept-work", order: 4, component: KeptWorkNotice }],
  startSections: [{ id: "recent", component: RecentAnalyses }],
  screens: [
    { id: "analysis", title: "Shared link", component: LinkScreen },
    ...(report.length > 0 ? [{ id: "report", title: "Report", component: ReportScreen }] : []),
  ],
  guards: [{ id: "unsaved-work", mayClose }],
  loaded: onLoaded,
  async start(store) {
    guardTab(store);
    followChanges(store);
    try {
      await openAtStart(store);
    } catch (error) {
      // Some servers allow scripts but not workers.
      if (report.length > 0) go("report", { replace: true });
      throw error;
    }
  },
};
