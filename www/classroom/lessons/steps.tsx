// The parts that every lesson is made of: predict, reveal, try.
import { createContext, isValidElement, toChildArray, type ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { describeError } from "../../engine/errors";
import { Button, ErrorNotice, Field, Notice } from "../../ui";
import { asArguments } from "../language";
import { capitalised } from "../parts/words";
import { ProblemError } from "../sandbox/protocol";
import { recordAttempt, recordPrediction, workOn } from "./progress";

/** The id of the lesson on the page. */
export const LessonContext = createContext("");

export const useRevealed = (): boolean => workOn(useContext(LessonContext)) !== undefined;

/** An introduction and the steps, beside a figure that stays in view as they scroll. */
export function Layout(props: { figure: ComponentChildren; children: ComponentChildren }) {
  const parts = toChildArray(props.children);
  const firstStep = parts.findIndex((part) => isValidElement(part) && part.type === Predict);
  return (
    <div class="classroom-lesson">
      <div class="stack classroom-prose">{parts.slice(0, firstStep)}</div>
      <div class="stack classroom-figure">{props.figure}</div>
      <div class="stack classroom-prose">{parts.slice(firstStep)}</div>
    </div>
  );
}

export function Loading({ error }: { error?: unknown }) {
  return error ? <ErrorNotice error={error} /> : <p class="muted">Running the program…</p>;
}

interface PredictProps {
  question: ComponentChildren;
  options: string[];
  /** The option that the core's result bears out. */
  answer: string;
  /** What is revealed. */
  children: ComponentChildren;
}

export function Predict({ question, options, answer, children }: PredictProps) {
  const lesson = useContext(LessonContext);
  const prediction = workOn(lesson)?.prediction;
  return (
    <section class="card stack classroom-step" aria-label="Predict">
      <h2>Predict</h2>
      <p>{question}</p>
      <div class="row">
        {options.map((text) => (
          <Button
            aria-pressed={prediction?.text === text}
            aria-disabled={prediction !== undefined}
            onClick={() => prediction ?? recordPrediction(lesson, { text, right: text === answer })}
          >
            {text}
          </Button>
        ))}
      </div>
      {prediction && (
        <>
          <Notice
            tone={prediction.right ? "success" : "warning"}
            title={prediction.right ? `Yes: ${answer}.` : `Not quite. The answer is: ${answer}.`}
          />
          {children}
        </>
      )}
    </section>
  );
}

export interface Verdict {
  /** Absent while the task is under way and neither met nor missed. */
  right?: boolean;
  text: string;
}

interface TryProps {
  task: ComponentChildren;
  hint: ComponentChildren;
  /** The student's answer as text, for the file that they hand in. */
  answer: string;
  check: () => Promise<Verdict>;
  action?: string;
  /** The fields. */
  children: ComponentChildren;
}

function explain(error: unknown): string {
  const line = error instanceof ProblemError && error.problem.line;
  return (line ? `Line ${line}: ` : "") + describeError(error);
}

export function Try({ task, hint, answer, check, action = "Check", children }: TryProps) {
  const lesson = useContext(LessonContext);
  const [state, setState] = useState<{ busy?: boolean; verdict?: Verdict; error?: string }>({});
  if (!useRevealed()) return null;

  const submit = async (event: Event) => {
    event.preventDefault();
    if (state.busy) return;
    setState({ busy: true });
    try {
      const verdict = await check();
      if (verdict.right !== undefined)
        recordAttempt(lesson, { text: answer, right: verdict.right });
      setState({ verdict });
    } catch (error) {
      setState({ error: explain(error) });
    }
  };
  const right = state.verdict?.right;
  return (
    <form class="card stack classroom-step" aria-label="Try it" onSubmit={submit}>
      <h2>Try it</h2>
      <p>{task}</p>
      <div class="row classroom-answer">
        {children}
        <Button kind="primary" type="submit">
          {action}
        </Button>
      </div>
      {state.error && <Notice tone="error">{state.error}</Notice>}
      {state.verdict && (
        <Notice
          tone={right === undefined ? "info" : right ? "success" : "warning"}
          title={right === undefined ? undefined : right ? "Right." : "Not yet."}
        >
          {capitalised(state.verdict.text)}
        </Notice>
      )}
      <details>
        <summary>Hint</summary>
        <p>{hint}</p>
      </details>
    </form>
  );
}

interface TextAnswerProps {
  label: string;
  text: { value: string };
  placeholder?: string;
  onFocus?: () => void;
}

export function TextAnswer({ label, text, ...rest }: TextAnswerProps) {
  return (
    <Field label={label} stacked>
      <input
        class="mono"
        required
        autocomplete="off"
        spellcheck={false}
        {...rest}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
    </Field>
  );
}

/** Reads arguments such as "3, 1, true". They must be as many, and of the same types, as `like`. */
export function readInput(text: string, like: (number | boolean)[]): unknown[] {
  const words =
    text
      .toLowerCase()
      .replace(/^\s*\w*\(|\)\s*$/g, "")
      .match(/[^\s,]+/g) ?? [];
  const input = words.map((word) => (/^(true|false)$/.test(word) ? word === "true" : Number(word)));
  const fits = (value: unknown, index: number) =>
    typeof value === typeof like[index] && Number.isFinite(Number(value));
  if (input.length !== like.length || !input.every(fits)) {
    throw new Error(`Write ${like.length} values, as in ${asArguments(like)}`);
  }
  return input;
}
