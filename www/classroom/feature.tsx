import { GraduationCap } from "lucide-preact";
import type { Feature } from "../app/slots";
import { Classroom } from "./classroom";
import { guardWork } from "./memory";
import { openDropped, openEmbedded } from "./teaching/files";

export const feature: Feature = {
  screens: [
    {
      id: "classroom",
      order: 20,
      title: "Classroom",
      component: Classroom,
      entrance: {
        icon: GraduationCap,
        description: "Short lessons, a live playground and a game. Made for a 90-minute class.",
      },
    },
  ],
  openers: [{ id: "classroom", order: 10, open: openDropped }],
  async start() {
    guardWork();
    await openEmbedded();
  },
};
