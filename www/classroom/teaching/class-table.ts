// The class at a glance: how each question was answered.
import type { Submission } from "../../generated/suspectra.js";
import { LESSONS } from "../lessons/lessons";
import { isSolved } from "../lessons/progress";
import { isRight } from "./marking";

export interface Question {
  title: string;
  /** Undefined if it was not answered. */
  mark: (submission: Submission) => boolean | undefined;
}

/** The questions that somebody answered. */
export function questionsIn(submissions: Submission[]): Question[] {
  const ofLessons = LESSONS.flatMap(({ id, title }, index): Question[] => {
    const work = ({ lessons }: Submission) => lessons.find(({ lesson }) => lesson === id);
    const name = `Lesson ${index + 1}, ${title}`;
    return [
      { title: `${name}: prediction`, mark: (it) => work(it)?.prediction.right },
      {
        title: `${name}: task`,
        mark: (it) => (work(it)?.attempts.length ? isSolved(work(it)) : undefined),
      },
    ];
  });
  const titles = new Set(submissions.flatMap(({ exercise }) => exercise?.exercise.title ?? []));
  const ofExercises = [...titles].map((title): Question => ({
    title: `Exercise: ${title}`,
    mark: ({ exercise }) => (exercise?.exercise.title === title ? isRight(exercise) : undefined),
  }));
  return [...ofLessons, ...ofExercises].filter(({ mark }) =>
    submissions.some((it) => mark(it) !== undefined),
  );
}

/** By student, the newest first. */
export const inOrder = (submissions: Submission[]): Submission[] =>
  submissions.toSorted(
    (a, b) =>
      a.student.localeCompare(b.student) || (b.saved_at ?? "").localeCompare(a.saved_at ?? ""),
  );

/** Each student counts once, by the newest hand-in that answers the question. */
export function tally(
  submissions: Submission[],
  { mark }: Question,
): { right: number; answered: number } {
  const answers = inOrder(submissions).filter((it) => mark(it) !== undefined);
  const marks = [...Map.groupBy(answers, ({ student }) => student).values()].map(
    ([it]) => it && mark(it),
  );
  return { right: marks.filter(Boolean).length, answered: marks.length };
}

export function classRows(submissions: Submission[]): string[][] {
  const questions = questionsIn(submissions);
  const word = (mark?: boolean) => (mark === undefined ? "" : mark ? "right" : "wrong");
  return [
    ["Student", "Saved", ...questions.map(({ title }) => title)],
    ...inOrder(submissions).map((it) => [
      it.student,
      it.saved_at ?? "",
      ...questions.map(({ mark }) => word(mark(it))),
    ]),
  ];
}
