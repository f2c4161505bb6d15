import reconstruction from "../../examples/lei-2012/reconstruction.json?text";
import pytestRun from "../../tests/fixtures/samples/python-pytest-cov?folder";
import { folderFiles, textFile } from "../app/files";
import type { Feature } from "../app/slots";
import type { Store } from "../app/store";
import { MarkBadge, MarkPanel, toggleFine } from "./marks";
import { NextPane } from "./next-pane";
import { isReplaying, ReplayNotice } from "./replay";
import { EnterOutcome } from "./run-next";
import "./feedback.css";

const hasRanking = (store: Store) => store.summary.value?.answer !== undefined;
const hasMarks = (store: Store) => (store.choices.value?.feedback.marks.length ?? 0) > 0;
const ranksTests = (store: Store) => store.summary.value?.oracle === "tests";

async function replay(store: Store, known: string[]): Promise<void> {
  await store.changeChoices((session) => session.startReplay(known));
  store.navigate({ tab: "next" }, { replace: true });
}

export const feature: Feature = {
  tabs: [{ id: "next", order: 60, label: "Run next", key: "r", component: NextPane }],
  linePanels: [{ id: "marks", order: 30, component: MarkPanel, when: hasRanking }],
  testPanels: [{ id: "enter-outcome", order: 10, component: EnterOutcome, when: ranksTests }],
  rankingBadges: [{ id: "marks", component: MarkBadge, when: hasMarks }],
  notices: [{ id: "replay", component: ReplayNotice, when: isReplaying }],
  shortcuts: [
    {
      id: "fine",
      key: "f",
      label: "Mark the line as fine and go on, or take that back",
      run: toggleFine,
    },
  ],
  examples: [
    {
      id: "run-next",
      order: 40,
      title: "Which test next?",
      origin: "Feedback",
      description: "Start from one failing test, follow the suggestions and watch the fault rise.",
      files: () => folderFiles(pytestRun),
      prepare: (store) => replay(store, ["tests/test_shop.py::TestCart::TestCoupons::test_bulk"]),
    },
    {
      id: "lei",
      order: 45,
      title: "The feedback loop",
      origin: "Lei and others, 2012",
      description: "The paper's worked example, reconstructed. Run the loop; the fault is s7.",
      files: () => Promise.resolve([textFile("reconstruction.json", reconstruction)]),
      prepare: async (store) => {
        await store.updateChoices(({ settings }) => (settings.formula = "ochiai"));
        await replay(store, ["t1", "t2", "t3", "t4", "t5"]);
      },
    },
  ],
};
