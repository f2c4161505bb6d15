import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { MARK_WORDS } from "../app/changes";
import { useQuery, useStore } from "../app/context";
import type { Store } from "../app/store";
import type { Level, Markable, MarkKind, MarkTarget } from "../generated/suspectra.js";
import { attempt, Button, IconButton, Section, Select } from "../ui";
import { listingOf, selectRow } from "../workbench/listing";

const KINDS: Record<MarkKind, { label: string; title: string }> = {
  fine: { label: "Fine", title: "It is not at fault, and goes to the bottom" },
  near: { label: "Near the fault", title: "The fault is here or close by" },
  fault: { label: "The fault", title: "It holds the fault, and goes to the top" },
};

function mark(store: Store, place: MarkTarget, kind?: MarkKind): Promise<void> {
  return store.changeChoices((session) => session.mark(place, kind));
}

/** Sets a mark, or takes it away if it is there. */
function toggle(store: Store, element: number, markable: Markable, kind: MarkKind): Promise<void> {
  // The selection would otherwise follow the top of the ranking, and a second press would not undo this.
  store.selectElement(element, { replace: true });
  const isSettled = markable.kind === kind && markable.others.length === 0;
  return mark(store, markable.place, isSettled ? undefined : kind);
}

/** Marks the selected line as fine and selects the one that takes its place, or takes the mark back. */
export async function toggleFine(store: Store): Promise<void> {
  const element = store.element.peek();
  if (element === null) return;
  const [line] = await store.query((session) => session.marksAround(element));
  const position = await store.query((session) => listingOf(store).position(session, element));
  if (!line) return;
  await toggle(store, element, line, "fine");
  if (line.kind !== "fine" && position !== undefined) await selectRow(store, position);
}

/** Marks a line, or the function or file that holds it. A second press undoes the mark. */
export function MarkPanel({ element }: { element: number }) {
  const store = useStore();
  const { data = [] } = useQuery((session) => session.marksAround(element), [element]);
  const [chosen, choose] = useState<Level>();
  const wanted = chosen ?? store.choices.value?.settings.level;
  const markable = data.find(({ place }) => place.level === wanted) ?? data[0];
  if (!markable) return null;

  const { level } = markable.place;
  const scopes = data.map(({ place, kind }) => ({
    value: place.level,
    label: kind ? `${place.level} (marked)` : place.level,
  }));
  return (
    <Section
      title="Mark it"
      aside={
        scopes.length > 1 && (
          <Select label="Scope" value={level} options={scopes} onChange={choose} />
        )
      }
    >
      <div class="row feedback-marks" role="group" aria-label={`Mark this ${level}`}>
        {(Object.keys(KINDS) as MarkKind[]).map((kind) => (
          <Button
            class={`feedback-mark ${kind}`}
            title={KINDS[kind].title}
            aria-pressed={markable.kind === kind}
            onClick={() => attempt(() => toggle(store, element, markable, kind))}
          >
            {KINDS[kind].label}
          </Button>
        ))}
      </div>
      <OtherOpinions markable={markable} />
    </Section>
  );
}

function OtherOpinions({ markable: { others } }: { markable: Markable }) {
  if (others.length === 0) return null;
  return (
    <p class="small">
      An added report marks it as{" "}
      <strong>{others.map((kind) => MARK_WORDS[kind]).join(", or ")}</strong>. Press a mark to
      settle it.
    </p>
  );
}

function KindBadge({ kind }: { kind?: MarkKind }) {
  return kind ? <span class={`badge feedback-badge ${kind}`}>{kind}</span> : null;
}

export function MarkBadge({ element }: { element: number }) {
  return <KindBadge kind={useQuery((session) => session.markInEffect(element), [element]).data} />;
}

/** Every mark, each with a button that takes it away. */
export function MarkList() {
  const store = useStore();
  const { data = [] } = useQuery((session) => session.marks());
  if (data.length === 0) return null;
  const clear = () => store.updateChoices(({ feedback }) => (feedback.marks = []));
  return (
    <Section
      title="Your marks"
      aside={
        <Button kind="quiet" onClick={() => attempt(clear)}>
          Remove all
        </Button>
      }
    >
      <ul class="feedback-mark-list" aria-label="Marks">
        {data.map(({ place, label, kind, others }) => (
          <li class="row">
            {[kind, ...others].map((each) => (
              <KindBadge kind={each} />
            ))}
            <span class="grow mono truncate" title={label}>
              {label}
            </span>
            <IconButton
              icon={X}
              once
              label={`Remove the mark on ${label}`}
              onClick={() => attempt(() => mark(store, place))}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}
