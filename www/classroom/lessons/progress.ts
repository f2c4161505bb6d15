import { signal, type Signal } from "@preact/signals";
import type { LessonAnswer, LessonWork } from "../../generated/suspectra.js";

/** What the student has answered, in the order in which the lessons were begun. */
export const progress = signal<LessonWork[]>([]);

export const workOn = (lesson: string): LessonWork | undefined =>
  progress.value.find((work) => work.lesson === lesson);

export const isSolved = (work?: LessonWork): boolean =>
  work?.attempts.some(({ right }) => right) ?? false;

export function forget(lesson: string): void {
  progress.value = progress.value.filter((work) => work.lesson !== lesson);
}

export function recordPrediction(lesson: string, prediction: LessonAnswer): void {
  progress.value = [...progress.value, { lesson, prediction, attempts: [] }];
}

export function recordAttempt(lesson: string, attempt: LessonAnswer): void {
  progress.value = progress.value.map((work) =>
    work.lesson === lesson ? { ...work, attempts: [...work.attempts, attempt] } : work,
  );
}

const drafts = new Map<string, Signal<string>>();

/** Text that a student is writing. It outlives the lesson's page, so leaving loses nothing. */
export function draft(key: string, initial = "") {
  const text = drafts.get(key) ?? signal(initial);
  drafts.set(key, text);
  return text;
}
