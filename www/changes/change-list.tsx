import { useState } from "preact/hooks";
import { changesIn } from "../app/changes";
import { useStore } from "../app/context";
import { MOST_ROWS, useRepair } from "../imports/repair";
import { attempt, Button, Empty, formatCount } from "../ui";

function LeaveOutCode() {
  const repair = useRepair();
  const [path, setPath] = useState("");
  const leaveOut = (event: Event) => {
    event.preventDefault();
    repair((all) => all.left_out_paths.push(path.trim()));
    setPath("");
  };
  return (
    <form class="imports-tie card row" onSubmit={leaveOut}>
      <label class="field grow">
        <span class="field-label">Leave out the code in</span>
        <input
          class="grow"
          required
          placeholder="src/generated or *.pb.go"
          value={path}
          onInput={(event) => setPath(event.currentTarget.value)}
        />
      </label>
      <Button type="submit">Leave out</Button>
    </form>
  );
}

/** Everything that a person has changed, each with a button that takes it back. */
export function ChangeList() {
  const store = useStore();
  const changes = changesIn(store.choices.value);
  return (
    <>
      <LeaveOutCode />
      {changes.length === 0 && (
        <Empty title="No changes yet">
          Marks, notes, outcomes, edited groups and repairs are listed here, to undo.
        </Empty>
      )}
      {changes.slice(0, MOST_ROWS).map(({ text, remove }) => (
        <div class="row changes-row">
          <span class="imports-name grow">{text}</span>
          <Button
            kind="quiet"
            once
            aria-label={`Undo: ${text}`}
            onClick={() => attempt(() => store.updateChoices(remove))}
          >
            Undo
          </Button>
        </div>
      ))}
      {changes.length > MOST_ROWS && (
        <p class="muted small">And {formatCount(changes.length - MOST_ROWS)} more.</p>
      )}
    </>
  );
}
