import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { engine } from "../../engine/engine";
import type { LessonAnswer, ExerciseWork, Submission } from "../../generated/suspectra.js";
import {
  attempt,
  Button,
  CodeBlock,
  Dialog,
  download,
  Field,
  Meter,
  OutcomeMark,
  Section,
  Table,
} from "../../ui";
import { fileOf } from "../language";
import { LESSONS } from "../lessons/lessons";
import { isSolved } from "../lessons/progress";
import { nameLines } from "../parts/words";
import { classRows, inOrder, questionsIn, tally } from "./class-table";
import { openAll, submissions } from "./files";
import { isRight } from "./marking";

const Marked = ({ text, right }: LessonAnswer) => (
  <OutcomeMark
    outcome={right ? "passed" : "failed"}
    label={`${right ? "Right" : "Wrong"}: ${text}`}
  />
);

const clock = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function dateOf(saved = ""): string {
  const date = new Date(saved);
  return isNaN(date.getTime())
    ? ""
    : date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

function ByQuestion() {
  const all = submissions.value;
  // Without a byte-order mark, Excel reads names in a local code page.
  const saveCsv = async () =>
    download("class.csv", `\uFEFF${await engine.core.csvOf(classRows(all))}`, "text/csv");
  return (
    <Section
      title="The class by question"
      aside={
        <Button icon={Download} onClick={() => attempt(saveCsv)}>
          Save as CSV
        </Button>
      }
    >
      <Table
        label="The class by question"
        rows={questionsIn(all).map((question) => ({ ...question, ...tally(all, question) }))}
        columns={[
          { title: "Question", cell: ({ title }) => title },
          {
            title: "Right",
            numeric: true,
            cell: ({ right, answered }) => `${right} of ${answered}`,
          },
          {
            title: "Share",
            cell: ({ right, answered }) => <Meter share={right / answered} color="var(--passed)" />,
          },
        ]}
      />
    </Section>
  );
}

/** The files that students handed in, one row each. */
export function Submissions() {
  const [opened, open] = useState<Submission>();
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    input.value = "";
    attempt(() => openAll(files));
  };
  return (
    <>
      <Field label="Open students' files">
        <input type="file" multiple accept=".json" onChange={pick} />
      </Field>
      {submissions.value.length > 0 && (
        <Table
          label="Handed in"
          rows={inOrder(submissions.value)}
          columns={[
            {
              title: "Student",
              cell: (work) => (
                <button type="button" class="link" onClick={() => open(work)}>
                  {work.student}
                </button>
              ),
            },
            { title: "Saved", cell: ({ saved_at }) => dateOf(saved_at) },
            {
              title: "Lessons solved",
              cell: ({ lessons }) => `${lessons.filter(isSolved).length} of ${LESSONS.length}`,
            },
            { title: "Exercise", cell: ({ exercise }) => exercise?.exercise.title },
            {
              title: "Answer",
              cell: ({ exercise }) =>
                exercise && <Marked text={nameLines(exercise.lines)} right={isRight(exercise)} />,
            },
            { title: "Steps", numeric: true, cell: ({ exercise }) => exercise?.steps.length },
          ]}
        />
      )}
      {submissions.value.length > 0 && <ByQuestion />}
      {opened && (
        <Dialog title={opened.student} wide onClose={() => open(undefined)}>
          {opened.exercise && <ExerciseDetails work={opened.exercise} />}
          {opened.lessons.map(({ lesson, prediction, attempts }) => (
            <Section title={LESSONS.find(({ id }) => id === lesson)?.title ?? lesson}>
              {[prediction, ...attempts].map((answer) => (
                <Marked {...answer} />
              ))}
            </Section>
          ))}
        </Dialog>
      )}
    </>
  );
}

function ExerciseDetails({ work }: { work: ExerciseWork }) {
  const { exercise, explanation, steps } = work;
  return (
    <Section title={exercise.title}>
      <p>
        Answered {nameLines(work.lines)}; the exercise has {nameLines(exercise.faults)}.
      </p>
      {explanation && <blockquote class="classroom-task">{explanation}</blockquote>}
      <Table
        label="Steps"
        rows={steps}
        columns={[
          { title: "Time", cell: ({ second }) => clock(second) },
          { title: "Step", cell: ({ text }) => text },
        ]}
      />
      {(["program", "tests"] as const).map(
        (file) =>
          work[file] !== exercise[file] && (
            <details>
              <summary>Their {fileOf(file, exercise)}</summary>
              <CodeBlock text={work[file]} />
            </details>
          ),
      )}
    </Section>
  );
}
