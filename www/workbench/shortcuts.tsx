import { signal } from "@preact/signals";
import { Keyboard as KeyboardIcon } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useStore } from "../app/context";
import { pickFiles } from "../app/intake";
import { isTyping } from "../app/keys";
import { slot, type Shortcut } from "../app/slots";
import type { Store } from "../app/store";
import { attempt, Checkbox, Dialog, IconButton, remembered } from "../ui";
import { NOTE_ID } from "./detail/note-panel";
import { stepThroughRanking, toggleSelectedFunction } from "./listing";
import { SEARCH_ID } from "./ranking-filter";
import { isChoosingFile } from "./source/file-chooser";
import { stepThroughFile } from "./source/stepping";

const isSheetOpen = signal(false);
// Single keys get in the way of speech input, so they can be switched off.
const areKeysOn = remembered("single-keys", true);

const focus = (id: string) => () => document.getElementById(id)?.focus();

function shortcut(key: string, label: string, run: Shortcut["run"]): Shortcut {
  return { id: key, order: 10, key, label, run };
}

export const SHORTCUTS = [
  shortcut("j", "Next in the ranking", (store) => stepThroughRanking(store, 1)),
  shortcut("k", "Previous in the ranking", (store) => stepThroughRanking(store, -1)),
  shortcut("l", "All lines of this function, or its leading ones", toggleSelectedFunction),
  shortcut("n", "Next suspicious line in this file", (store) => stepThroughFile(store, 1, true)),
  shortcut("p", "Previous suspicious line in this file", (store) =>
    stepThroughFile(store, -1, true),
  ),
  shortcut("/", "Search the ranking", focus(SEARCH_ID)),
  shortcut("e", "Write a note on the selected line", focus(NOTE_ID)),
  shortcut("o", "Open a source file", (store) => {
    store.navigate({ tab: "source" });
    isChoosingFile.value = store;
  }),
  shortcut("a", "Add files", pickFiles),
  shortcut("Escape", "Close the test", (store) => store.navigate({ test: null })),
  shortcut("?", "Show this sheet", () => void (isSheetOpen.value = true)),
];

function allShortcuts(store: Store): Shortcut[] {
  const tabs = slot("tabs").flatMap(({ id, key, label, when }) =>
    key && (when?.(store) ?? true) ? [shortcut(key, label, () => store.navigate({ tab: id }))] : [],
  );
  return [...slot("shortcuts"), ...tabs];
}

/** Listens for the single-key shortcuts, and offers the sheet that lists them. */
export function Keyboard() {
  const store = useStore();
  useEffect(() => {
    // Each waits for the one before, so that quick presses of "j" all count.
    let previous: Promise<unknown> = Promise.resolve();
    const onKeyDown = (event: KeyboardEvent) => {
      const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
      if (isTaken || !areKeysOn.peek() || isTyping(event)) return;
      if (document.querySelector(".popover:popover-open")) return;
      const pressed = allShortcuts(store).find(({ key }) => key === event.key);
      if (!pressed) return;
      event.preventDefault();
      const done = previous.then(() => pressed.run(store));
      previous = done.catch(() => {});
      attempt(() => done);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [store]);

  return (
    <>
      <IconButton
        icon={KeyboardIcon}
        class="wide-only"
        label="Keyboard shortcuts"
        onClick={() => (isSheetOpen.value = true)}
      />
      {isSheetOpen.value && (
        <Dialog title="Keyboard shortcuts" onClose={() => (isSheetOpen.value = false)}>
          <dl class="shortcut-sheet">
            {allShortcuts(store).map(({ key, label }) => (
              <>
                <dt>
                  <kbd>{key === "Escape" ? "Esc" : key}</kbd>
                </dt>
                <dd>{label}</dd>
              </>
            ))}
          </dl>
          <p class="muted">
            Arrow keys move in lists, the source and the matrix. The browser's back button returns
            to the previous selection.
          </p>
          <Checkbox checked={areKeysOn.value} onChange={(on) => (areKeysOn.value = on)}>
            Use single-key shortcuts
          </Checkbox>
        </Dialog>
      )}
    </>
  );
}
