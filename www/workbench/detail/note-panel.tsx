import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useQuery, useStore } from "../../app/context";
import type { Choices } from "../../generated/suspectra.js";
import { Section, showError } from "../../ui";

export const NOTE_ID = "line-note";

const PAUSE_MS = 300;

/** A line has several notes once somebody else's report has been added. */
export function NotePanel({ element }: { element: number }) {
  const { data: line } = useQuery((session) => session.lineView(element), [element]);
  const notes = line?.notes.length ? line.notes : [""];
  return (
    <Section title={notes.length > 1 ? "Notes" : "Note"}>
      {line &&
        notes.map((text, nth) => (
          <NoteField
            key={`${nth} ${line.place.name}`}
            element={line.place.name}
            nth={nth}
            saved={text}
          />
        ))}
    </Section>
  );
}

interface NoteFieldProps {
  element: string;
  /** Which of the line's notes it is. */
  nth: number;
  saved: string;
}

/** Saves after a pause in typing, and at once when it loses the focus or the selection moves on. */
function NoteField({ element, nth, saved }: NoteFieldProps) {
  const store = useStore();
  const [draft, setDraft] = useState<string>();
  const unsaved = useRef<string>(undefined);
  const field = useRef<HTMLTextAreaElement>(null);

  const save = () => {
    const text = unsaved.current;
    if (text === undefined) return;
    unsaved.current = undefined;
    const write = ({ notes }: Choices) => {
      const own = notes.filter((note) => note.element === element)[nth];
      const written = text.trim() ? [{ element, text }] : [];
      notes.splice(own ? notes.indexOf(own) : notes.length, 1, ...written);
    };
    store.updateChoices(write, { series: `${nth} ${element}` }).catch((error: unknown) => {
      unsaved.current ??= text;
      showError(error);
    });
  };
  useEffect(() => {
    // An emptied note goes only when it is left, or the next one would move up into the field.
    const timer = draft?.trim() ? setTimeout(save, PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => {
    // The note may have changed elsewhere, as by Undo.
    if (unsaved.current === undefined && document.activeElement !== field.current)
      setDraft(undefined);
  }, [saved]);
  useLayoutEffect(() => save, []);

  return (
    <textarea
      ref={field}
      id={nth === 0 ? NOTE_ID : undefined}
      aria-label={nth === 0 ? "Note on this line" : "Another note"}
      placeholder="What did you find here?"
      rows={2}
      value={draft ?? saved}
      onInput={(event) => setDraft((unsaved.current = event.currentTarget.value))}
      onBlur={save}
      onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
    />
  );
}
