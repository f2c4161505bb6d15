import type { Feature } from "../app/slots";
import { FormulaPicker } from "./formula-picker";
import { LevelSwitch } from "./level-switch";
import { hasProblems, Problems, PROBLEMS_TAB, ProblemsLink } from "./problems";
import "./ranking.css";
import { ScorePanel } from "./score-panel";

export const feature: Feature = {
  toolbar: [
    { id: "formula", order: 20, component: FormulaPicker },
    { id: "level", order: 30, component: LevelSwitch },
  ],
  answer: [{ id: "problems-link", component: ProblemsLink, when: hasProblems }],
  tabs: [
    { id: PROBLEMS_TAB, label: "Problems", order: 12, component: Problems, when: hasProblems },
  ],
  linePanels: [
    {
      id: "score",
      order: 20,
      component: ScorePanel,
      when: (store) => !!store.summary.value?.answer,
    },
  ],
};
