import type { ComponentType } from "preact";
import { ExperimentsLesson } from "./experiments";
import { FeedbackLesson } from "./feedback";
import { FormulasLesson } from "./formulas";
import { JudgingLesson } from "./judging";
import { RankingLesson } from "./ranking";
import { RelationsLesson } from "./relations";
import { SeveralFaultsLesson } from "./several-faults";
import { TiesLesson } from "./ties";

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  minutes: number;
  /** A question for the class afterwards. */
  discuss: string;
  component: ComponentType;
}

export const LESSONS: Lesson[] = [
  {
    id: "ranking",
    title: "From tests to a ranking",
    summary: "Count who runs each line, and the fault stands out.",
    minutes: 8,
    discuss: "Why is a line that every test runs not suspicious?",
    component: RankingLesson,
  },
  {
    id: "formulas",
    title: "Formulas",
    summary: "See two of them disagree, then write your own.",
    minutes: 9,
    discuss: "Whose formula is the shortest? Can you build a spectrum that fools it?",
    component: FormulasLesson,
  },
  {
    id: "ties",
    title: "Ties and luck",
    summary: "What no formula can see.",
    minutes: 8,
    discuss: "What, besides coverage, could tell tied lines apart?",
    component: TiesLesson,
  },
  {
    id: "relations",
    title: "No oracle",
    summary: "Find a fault without knowing any right answer.",
    minutes: 12,
    discuss: "Which relations hold for a search engine, or a compiler?",
    component: RelationsLesson,
  },
  {
    id: "feedback",
    title: "Choosing the next test",
    summary: "Let the ranking say what to run.",
    minutes: 9,
    discuss: "Why does a test that is sure to fail teach so little?",
    component: FeedbackLesson,
  },
  {
    id: "several-faults",
    title: "Several faults",
    summary: "One fault can hide another.",
    minutes: 9,
    discuss: "Would you fix one fault and rerun, or split the failures first?",
    component: SeveralFaultsLesson,
  },
  {
    id: "judging",
    title: "Judging a technique",
    summary: "Measure with EXAM, and run an experiment on mutants.",
    minutes: 9,
    discuss: "How do mutants differ from the faults that people make?",
    component: JudgingLesson,
  },
  {
    id: "experiments",
    title: "Experiments",
    summary: "Break a tie that no test can, by changing a line.",
    minutes: 8,
    discuss: "When would you trust a change that makes every test pass?",
    component: ExperimentsLesson,
  },
];
