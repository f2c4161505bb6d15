// The ways in for files: the pickers, a drop anywhere on the page, and paste.
import { FolderOpen } from "lucide-preact";
import { createRef } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Cancelled } from "../engine/errors";
import { attempt, Button } from "../ui";
import { useStore } from "./context";
import { pickedFiles, textFile, transferredFiles } from "./files";
import { isTyping } from "./keys";
import { joinsByDefault, openFiles } from "./open";
import { route } from "./router";
import type { Store } from "./store";

const filePicker = createRef<HTMLInputElement>();
const folderPicker = createRef<HTMLInputElement>();

export const pickFiles = () => filePicker.current?.click();
export const pickFolder = () => folderPicker.current?.click();

interface PickButtonsProps {
  /** The button to stress. */
  primary?: "files" | "folder";
  onFiles?: () => void;
  onFolder?: () => void;
}

/** Opens the page's pickers, or others. */
export function PickButtons({
  primary,
  onFiles = pickFiles,
  onFolder = pickFolder,
}: PickButtonsProps) {
  return (
    <div class="row">
      <Button kind={primary === "files" ? "primary" : "plain"} onClick={onFiles}>
        Choose files
      </Button>
      <Button
        kind={primary === "folder" ? "primary" : "plain"}
        icon={FolderOpen}
        onClick={onFolder}
      >
        Choose a folder
      </Button>
    </div>
  );
}

/** Takes the files out of an `<input>`, so that picking the same ones again counts as a change. */
export function takeFiles(input: HTMLInputElement) {
  const files = [...(input.files ?? [])];
  input.value = "";
  return pickedFiles(files);
}

/** Listing a large project takes a while, so it shows as a task that can be cancelled. */
function listFiles(store: Store, transfer: DataTransfer) {
  const listing = new AbortController();
  store.task.value = { label: "Looking for files", cancel: () => listing.abort(new Cancelled()) };
  return transferredFiles(transfer, listing.signal).finally(() => (store.task.value = null));
}

/** The name of a line, as from a stack trace or a colleague's message, selects that line. */
async function openPasted(store: Store, text: string): Promise<void> {
  if (joinsByDefault(store)) {
    const { element } = await store.query((session) =>
      session.selectionIds({ element: text.trim(), test: undefined }),
    );
    if (element !== undefined) return store.selectElement(element);
  }
  await openFiles(store, [textFile("Pasted text", text)], { isPasted: true });
}

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

export function Intake() {
  const store = useStore();
  const [dragging, setDragging] = useState(false);
  const [overFresh, setOverFresh] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const isFreshZone = (event: Event) =>
      event.target instanceof Element && event.target.matches(".drop-fresh");

    const onDragOver = (event: DragEvent) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setDragging(true);
      setOverFresh(isFreshZone(event));
    };
    const onDrop = (event: DragEvent) => {
      setDragging(false);
      if (!event.dataTransfer || !carriesFiles(event)) return;
      event.preventDefault();
      const files = listFiles(store, event.dataTransfer);
      const fresh = isFreshZone(event) || undefined;
      attempt(async () => openFiles(store, await files, { fresh }));
    };
    const onPaste = (event: ClipboardEvent) => {
      const takesPaste = ["", "workbench"].includes(route.peek().screen);
      if (!event.clipboardData || !takesPaste || isTyping(event)) return;
      const text = event.clipboardData.getData("text/plain");
      const transferred = transferredFiles(event.clipboardData);
      attempt(async () => {
        const files = await transferred;
        // Spreadsheets put a picture of the cells beside their text.
        const real = files.filter(({ file }) => !file.type.startsWith("image/"));
        if (real.length > 0) await openFiles(store, real);
        else if (text.trim()) await openPasted(store, text);
      });
    };

    addEventListener("dragenter", onDragOver, options);
    addEventListener("dragover", onDragOver, options);
    addEventListener("dragleave", (event) => event.relatedTarget ?? setDragging(false), options);
    addEventListener("drop", onDrop, options);
    addEventListener("paste", onPaste, options);
    return () => listening.abort();
  }, [store]);

  const onPick = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = takeFiles(currentTarget);
    attempt(async () => openFiles(store, await files));
  };
  const joins = joinsByDefault(store);
  return (
    <>
      <input ref={filePicker} type="file" multiple hidden onChange={onPick} />
      <input
        ref={folderPicker}
        type="file"
        {...{ webkitdirectory: true }}
        hidden
        onChange={onPick}
      />
      {dragging && (
        <div class="drop-overlay" onClick={() => setDragging(false)}>
          <div class={overFresh ? "" : "active"}>
            {joins ? "Drop to add to this analysis, or to replace its run" : "Drop to open"}
          </div>
          {joins && (
            <div class={overFresh ? "drop-fresh active" : "drop-fresh"}>
              Drop here to start a new one
            </div>
          )}
        </div>
      )}
    </>
  );
}
