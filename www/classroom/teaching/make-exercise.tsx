import { Download, Eye, FileCode, Link } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { engine } from "../../engine/engine";
import type { Exercise } from "../../generated/suspectra.js";
import { linkTo, pageWith } from "../../share/page";
import { attempt, Button, Checkbox, CodeBlock, Dialog, download, Field, Notice } from "../../ui";
import { kept } from "../memory";
import type { Bench } from "../playground/bench";
import { CONTROLS, HIDDEN_AT_FIRST } from "./controls";
import { fileName, save, show, write } from "./files";
import { LinePicker } from "./line-picker";

/** What the teacher last wrote, so that a preview or a change to the program does not lose it. */
const wording = kept("wording", {
  title: "Find the fault",
  task: "Something is wrong with this program. Find every faulty line, and say how you knew.",
  hidden: HIDDEN_AT_FIRST,
});

export function MakeExercise({ bench, onClose }: { bench: Bench; onClose: () => void }) {
  const [exercise, setExercise] = useState<Exercise>({
    ...bench.code.value,
    language: bench.language,
    ...wording.peek(),
    seed: bench.seed.value,
    faults: bench.faults.value,
  });
  const [link, setLink] = useState<string>();
  const { title, task, faults, hidden } = exercise;
  useEffect(() => void (wording.value = { title, task, hidden }), [exercise]);
  const tick = (faults: number[]) => {
    // The bench keeps them, so that they outlast a preview.
    const { program } = exercise;
    const { correct, program: before } = bench.origin.value;
    bench.origin.value = { program, faults, correct: before === program ? correct : undefined };
    change({ faults });
  };
  const change = (part: Partial<Exercise>) => {
    setLink(undefined);
    setExercise({ ...exercise, ...part });
  };
  const makeLink = async () => {
    const packed = await engine.core.packLink(await write({ exercise }));
    setLink(linkTo(`#classroom/exercise/${packed}`));
  };
  const savePage = async () => {
    const page = pageWith("classroom", await write({ exercise }));
    download(fileName(title, "html"), page, "text/html");
  };
  const problem = bench.problem.value;
  const disabled = faults.length === 0 || problem !== undefined;

  return (
    <Dialog
      title="Make an exercise"
      wide
      onClose={onClose}
      actions={
        <>
          <Button icon={Eye} disabled={disabled} onClick={() => show({ exercise })}>
            Preview
          </Button>
          <Button icon={Link} disabled={disabled} onClick={() => attempt(makeLink)}>
            Make a link
          </Button>
          <Button
            icon={FileCode}
            disabled={disabled}
            title="A small file to drop on this page"
            onClick={() => attempt(() => save(title, { exercise }))}
          >
            Save as JSON
          </Button>
          <Button
            kind="primary"
            icon={Download}
            disabled={disabled}
            title="One HTML file that opens on the exercise, with no network"
            onClick={() => attempt(savePage)}
          >
            Save as a page
          </Button>
        </>
      }
    >
      {problem && (
        <Notice tone="error">The code must run before it can be shared. {problem.message}</Notice>
      )}
      <div class="classroom-halves">
        <div class="stack">
          <Field label="Title" stacked>
            <input
              value={title}
              onInput={(event) => change({ title: event.currentTarget.value })}
            />
          </Field>
          <Field label="Task" stacked>
            <textarea
              rows={3}
              value={task}
              onInput={(event) => change({ task: event.currentTarget.value })}
            />
          </Field>
          <fieldset class="classroom-checks">
            <legend class="field-label">Hide from students</legend>
            {CONTROLS.map(({ id, label }) => (
              <Checkbox
                checked={hidden.includes(id)}
                onChange={(hides) =>
                  change({ hidden: hides ? [...hidden, id] : hidden.filter((one) => one !== id) })
                }
              >
                {label}
              </Checkbox>
            ))}
          </fieldset>
        </div>
        <LinePicker
          label={faults.length === 0 ? "Tick the faulty lines to go on" : "The faulty lines"}
          program={exercise.program}
          picked={faults}
          onChange={tick}
        />
      </div>
      <Notice tone="warning">
        Hidden is not secret. The answer travels inside the file or link, so a determined student
        can read it, and can edit what they hand in. Do not use this for exams.
      </Notice>
      {link && (
        <div class="stack classroom-link" ref={(box) => box?.scrollIntoView({ block: "nearest" })}>
          <CodeBlock text={link} />
          {location.protocol === "file:" && (
            <p class="muted">
              This link names a file on your computer. It works for students only when the page is
              at the same address for them, as on a web server. Otherwise save it as a page.
            </p>
          )}
        </div>
      )}
    </Dialog>
  );
}
