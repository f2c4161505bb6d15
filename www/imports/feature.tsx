import type { Feature } from "../app/slots";
import { HiddenCode } from "./hidden-code";
import { ImportNotices } from "./notices";
import { SummaryButton } from "./summary";
import "./imports.css";

export const feature: Feature = {
  actions: [{ id: "import-summary", order: 20, component: SummaryButton }],
  notices: [{ id: "diagnostics", order: 10, component: ImportNotices }],
  rankingHeader: [
    {
      id: "hidden-code",
      order: 90,
      component: HiddenCode,
      when: (store) => (store.summary.value?.hidden_lines ?? 0) > 0,
    },
  ],
};
