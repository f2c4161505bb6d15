import { useEffect, useRef, useState } from "preact/hooks";
import { useQuery, useStore } from "../../app/context";
import { Section, showError } from "../../ui";

export const NOTE_ID = "line-note";

const PAUSE_MS = 300;

export function NotePanel({ element }: { element: number }) {
  const { data: line } = useQuery((session) => session.lineView(element), [element]);
  return (
    <Section title="Note">
      {line && (
        <NoteField key={line.place.name} element={line.place.name} saved={line.note ?? ""} />
      )}
    </Section>
  );
}

/** Saves after a pause in typing, and at once when it loses the focus or the selection moves on. */
function NoteField({ element, saved }: { element: string; saved: string }) {
  const store = useStore();
  const [draft, setDraft] = useState<string>();
  const unsaved = useRef<string>(undefined);

  const save = () => {
    const text = unsaved.current;
    if (text === undefined) return;
    unsaved.current = undefined;
    store
      .updateChoices((choices) => {
        const others = (choices.notes ?? []).filter((note) => note.element !== element);
        choices.notes = text.trim() ? [...others, { element, text }] : others;
      })
      .catch((error: unknown) => {
        unsaved.current ??= text;
        showError(error);
      });
  };
  useEffect(() => {
    const timer = setTimeout(save, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => save, []);

  return (
    <textarea
      id={NOTE_ID}
      aria-label="Note on this line"
      placeholder="What did you find here?"
      rows={2}
      value={draft ?? saved}
      onInput={(event) => setDraft((unsaved.current = event.currentTarget.value))}
      onBlur={save}
      onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
    />
  );
}
