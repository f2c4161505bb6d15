import { render } from "preact";
import { Button, type ButtonProps } from "./button";
import { Dialog } from "./dialog";

interface Question<Answer> {
  title: string;
  text: string;
  /** The buttons after Cancel, the main one last. */
  answers: { value: Answer; label: string; kind?: ButtonProps["kind"] }[];
}

/** Asks in a dialog. Cancelling gives `undefined`. */
export function ask<Answer>({
  title,
  text,
  answers,
}: Question<Answer>): Promise<Answer | undefined> {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (value?: Answer) => {
      resolve(value);
      render(null, host);
      host.remove();
    };
    const actions = (
      <>
        <Button onClick={() => answer()}>Cancel</Button>
        {answers.map(({ value, label, kind }) => (
          <Button kind={kind} onClick={() => answer(value)}>
            {label}
          </Button>
        ))}
      </>
    );
    render(
      <Dialog title={title} onClose={() => answer()} actions={actions}>
        <p>{text}</p>
      </Dialog>,
      host,
    );
  });
}
