// What the browser keeps: the state of the open analysis, and the list of recent ones.
import { Database, DatabaseZap, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync, useStore } from "../app/context";
import type { Store } from "../app/store";
import { ask, attempt, Button, IconButton, Notice, plural, Popover } from "../ui";
import { forget, keeping, keepOnRequest } from "./keeper";
import { findKeptWork, openStored } from "./opening";
import { isStorageShared } from "./seal";
import { listShelf, shelfRevision, type Shelved } from "./shelf";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const STATES = {
  kept: { label: "Kept", text: "This browser keeps the analysis as you work." },
  sealed: {
    label: "Kept in this tab",
    text: "The analysis survives a reload, but not closing the tab: it is stored encrypted, and only this tab has the key.",
  },
  off: { label: "Not kept", text: "This browser does not keep the analysis." },
  failed: { label: "Not kept", text: "The analysis will not survive a reload." },
};

/** Deletes stored analyses, after asking if that would lose work. */
async function remove(store: Store, one?: Shelved): Promise<void> {
  const { readable, others } = one ? { readable: [one], others: 0 } : await listShelf();
  const atRisk = readable.filter((stored) => stored.hasWorkInNoFile);
  const list = atRisk.map(({ title, work }) => `“${title}” has ${work} that no file holds.`);
  if (others > 0)
    list.push(
      `Other tabs keep ${plural(others, "analysis", "analyses")} here, and would lose them on a reload.`,
    );
  const question = {
    title: one ? "Delete this analysis?" : "Delete all that is stored?",
    text: list.join(" "),
    answers: [{ value: true, label: "Delete", kind: "danger" as const }],
  };
  if (list.length === 0 || (await ask(question))) await forget(store, one?.id);
}

function ClearButton() {
  const store = useStore();
  return (
    <Button icon={Trash2} onClick={() => attempt(() => remove(store))}>
      Clear storage
    </Button>
  );
}

export function StorageStatus() {
  const store = useStore();
  const state = keeping.value;
  const { label, text } = STATES[state.kind];
  const keepNow = (lasting: boolean) => attempt(() => keepOnRequest(store, lasting));
  return (
    <Popover
      kind="quiet"
      icon={state.kind === "failed" ? DatabaseZap : Database}
      title="Browser storage"
      label={label}
    >
      <p class="share-storage">
        {text} {"why" in state && state.why}
      </p>
      {isStorageShared && state.kind !== "off" && state.kind !== "failed" && (
        <p class="share-storage muted small">
          In Chrome and Edge, any other HTML file on this computer can read what is kept beyond this
          tab.
        </p>
      )}
      <div class="row">
        {state.kind === "sealed" && (
          <Button onClick={() => keepNow(true)}>Keep beyond this tab</Button>
        )}
        {"why" in state && <Button onClick={() => keepNow(!isStorageShared)}>Keep it</Button>}
        <ClearButton />
      </div>
    </Popover>
  );
}

/** On a report that opened as it was saved, offers the work that this browser has kept for it. */
export function KeptWorkNotice() {
  const store = useStore();
  const [isDismissed, dismiss] = useState(false);
  const { data: kept } = useAsync(() => findKeptWork(), [shelfRevision.value]);
  if (!kept || isDismissed) return null;
  return (
    <Notice
      actions={
        <Button onClick={() => attempt(() => openStored(store, kept))}>Continue with it</Button>
      }
      onDismiss={() => dismiss(true)}
    >
      This browser keeps your work on this report from {when.format(kept.savedAt)}
      {kept.work && `: ${kept.work}`}.
    </Notice>
  );
}

export function RecentAnalyses() {
  const store = useStore();
  const { data: shelf } = useAsync(listShelf, [shelfRevision.value]);
  if (!shelf || shelf.readable.length + shelf.others === 0) return null;
  return (
    <section class="stack">
      <div class="row">
        <h2 class="grow">Recent analyses</h2>
        <ClearButton />
      </div>
      {shelf.readable.length > 0 && (
        <ul class="card share-recent">
          {shelf.readable.map((stored) => (
            <li key={stored.id}>
              <button type="button" onClick={() => attempt(() => openStored(store, stored))}>
                <strong class="truncate">{stored.title}</strong>
                <span class="muted truncate grow">{stored.answer}</span>
                {stored.work && <span class="badge">{stored.work}</span>}
                <span class="muted small">
                  {stored.isSealed && "This tab only · "}
                  {when.format(stored.savedAt)}
                </span>
              </button>
              <IconButton
                icon={Trash2}
                label={`Delete ${stored.title}`}
                onClick={() => attempt(() => remove(store, stored))}
              />
            </li>
          ))}
        </ul>
      )}
      {shelf.others > 0 && (
        <p class="muted small">
          {plural(shelf.others, "analysis", "analyses")} from other tabs, encrypted: only the tab
          that stored one can open it.
        </p>
      )}
    </section>
  );
}
