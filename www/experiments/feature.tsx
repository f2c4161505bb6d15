import recorded from "../../examples/pytest-experiments/recorded?folder";
import { folderFiles } from "../app/files";
import type { Feature } from "../app/slots";
import type { Store } from "../app/store";
import { CureBadge, ExperimentsPanel, LeadLink } from "./experiments";
import "./experiments.css";

const hasExperiments = (store: Store) => (store.summary.value?.experiments ?? 0) > 0;

export const feature: Feature = {
  answer: [{ id: "lead", order: 10, component: LeadLink, when: hasExperiments }],
  rankingBadges: [{ id: "cure", component: CureBadge, when: hasExperiments }],
  linePanels: [{ id: "experiments", order: 10, component: ExperimentsPanel, when: hasExperiments }],
  examples: [
    {
      id: "experiments",
      order: 40,
      title: "A long tie",
      origin: "Experiments",
      description: "Every test runs every line. Changing them tells them apart.",
      files: () => folderFiles(recorded),
    },
  ],
};
