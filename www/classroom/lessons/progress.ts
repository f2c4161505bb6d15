import type { LessonAnswer, LessonWork } from "../../generated/suspectra.js";
import { kept } from "../memory";

/** What the student has answered, in the order in which the lessons were begun. */
export const progress = kept<LessonWork[]>("lessons", []);

export const workOn = (lesson: string): LessonWork | undefined =>
  progress.value.find((work) => work.lesson === lesson);

export const isSolved = (work?: LessonWork): boolean =>
  work?.attempts.some(({ right }) => right) ?? false;

export function forget(lesson: string): void {
  progress.value = progress.value.filter((work) => work.lesson !== lesson);
  const starter = starters.get(lesson);
  if (starter !== undefined) draft(lesson, starter).value = starter;
}

export function recordPrediction(lesson: string, prediction: LessonAnswer): void {
  progress.value = [...progress.value, { lesson, prediction, attempts: [] }];
}

export function recordAttempt(lesson: string, attempt: LessonAnswer): void {
  progress.value = progress.value.map((work) =>
    work.lesson === lesson ? { ...work, attempts: [...work.attempts, attempt] } : work,
  );
}

const starters = new Map<string, string>();

/** The answer that a student is writing in a lesson. */
export function draft(lesson: string, starter = "") {
  starters.set(lesson, starter);
  return kept(`draft/${lesson}`, starter);
}
