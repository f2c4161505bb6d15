import { ListChecks, Redo2, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { changesIn } from "../app/changes";
import { useStore } from "../app/context";
import type { Direction } from "../app/history";
import { isTyping } from "../app/keys";
import type { Store } from "../app/store";
import { SummaryDialog } from "../imports/summary";
import { attempt, Button, formatCount, IconButton, toast } from "../ui";

export async function travel(store: Store, direction: Direction): Promise<void> {
  const label = await store.travel(direction);
  if (label) toast(`${direction === "undo" ? "Undone" : "Redone"}: ${label}`);
}

function useUndoKeys(store: Store): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
      event.preventDefault();
      attempt(() => travel(store, key === "y" || event.shiftKey ? "redo" : "undo"));
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [store]);
}

export function UndoButtons() {
  const store = useStore();
  const [isListOpen, setListOpen] = useState(false);
  useUndoKeys(store);
  const button = (direction: Direction, verb: string) => {
    const step = store.history[direction].value.at(-1);
    return (
      <IconButton
        icon={direction === "undo" ? Undo2 : Redo2}
        label={`${verb} the last step`}
        title={step ? `${verb}: ${step.label}` : `Nothing to ${direction}`}
        class={direction === "redo" ? "wide-only" : undefined}
        once
        disabled={!step}
        onClick={() => attempt(() => travel(store, direction))}
      />
    );
  };
  const count = changesIn(store.choices.value).length;
  return (
    <>
      {button("undo", "Undo")}
      {button("redo", "Redo")}
      <Button kind="quiet" class="wide-only" icon={ListChecks} onClick={() => setListOpen(true)}>
        Changes{count > 0 && <span class="badge">{formatCount(count)}</span>}
      </Button>
      {isListOpen && <SummaryDialog first="changes" onClose={() => setListOpen(false)} />}
    </>
  );
}
