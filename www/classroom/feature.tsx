import { GraduationCap } from "lucide-preact";
import type { Feature } from "../app/slots";
import { embedded } from "../share/page";
import { Classroom } from "./classroom";
import { progress } from "./lessons/progress";
import { hasEdits } from "./playground/playground";
import { hasExerciseWork } from "./teaching/exercise";
import { openDropped, read, show } from "./teaching/files";

export const feature: Feature = {
  screens: [
    {
      id: "classroom",
      order: 20,
      title: "Classroom",
      component: Classroom,
      entrance: {
        icon: GraduationCap,
        description:
          "Seven short lessons, a live playground and a game. Made for a 90-minute class.",
      },
    },
  ],
  openers: [{ id: "classroom", order: 10, open: openDropped }],
  async start() {
    // Nothing is stored, so the browser asks before a reload takes a student's work.
    addEventListener("beforeunload", (event) => {
      const hasAnswers = progress.value.some(({ attempts }) => attempts.length > 0);
      if (hasAnswers || hasEdits() || hasExerciseWork()) event.preventDefault();
    });
    const exercise = embedded("classroom");
    if (exercise) show(await read(exercise));
  },
};
