import { ChartLine } from "lucide-preact";
import { route } from "../app/router";
import type { Feature } from "../app/slots";
import { setCases } from "./run";
import { StudyScreen } from "./study-screen";

const SCREEN = "study";

export const feature: Feature = {
  screens: [
    {
      id: SCREEN,
      title: "Studies",
      order: 60,
      component: StudyScreen,
      entrance: {
        icon: ChartLine,
        description: "Compare techniques on cases whose faults are known, with plots and CSV.",
      },
    },
  ],
  openers: [
    {
      id: SCREEN,
      order: 10,
      open(files) {
        const takes = route.peek().screen === SCREEN;
        if (takes) setCases(files);
        return Promise.resolve(takes);
      },
    },
  ],
};
