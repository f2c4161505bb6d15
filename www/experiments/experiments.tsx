import {
  ArrowDown,
  ArrowUp,
  Check,
  Equal,
  FlaskConical,
  Shuffle,
  type LucideIcon,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery, useStore } from "../app/context";
import type { Effect, Finding } from "../generated/suspectra.js";
import { Button, CopyButton, formatCount, Section, Sentence } from "../ui";

const SHOWN_AT_FIRST = 3;

const ICONS: Record<Effect, LucideIcon> = {
  passes: Check,
  further: ArrowUp,
  closer: ArrowUp,

  differs: Shuffle,
  same: Equal,
  worse: ArrowDown,
};

/** What happened when this line was changed. */
export function ExperimentsPanel({ element }: { element: number }) {
  const { data: findings } = useQuery((session) => session.experiments(element), [element]);
  const [unfolded, setUnfolded] = useState<number>();
  if (!findings) return null;
  const shown = unfolded === element ? findings : findings.slice(0, SHOWN_AT_FIRST);
  return (
    <Section title="Experiments" aside={<span class="badge">{formatCount(findings.length)}</span>}>
      {findings.length === 0 ? (
        <p class="muted small">This line was not changed.</p>
      ) : (
        <ul class="findings">{shown.map(FindingItem)}</ul>
      )}
      {shown.length < findings.length && (
        <Button onClick={() => setUnfolded(element)}>
          Show all {formatCount(findings.length)}
        </Button>
      )}
    </Section>
  );
}

function FindingItem({ parts, effect, diff }: Finding) {
  const Icon = ICONS[effect];
  return (
    <li class={effect}>
      <Icon aria-hidden="true" />
      <div class="stack grow">
        <span>
          <Sentence parts={parts} />
        </span>
        {diff && <Lead diff={diff} />}
      </div>
    </li>
  );
}

function Lead({ diff }: { diff: string }) {
  const changed = diff
    .split("\n")
    .slice(3)
    .filter((line) => /^[-+]/.test(line));
  return (
    <figure class="lead">
      <pre>
        {changed.map((line) => {
          const Tag = line.startsWith("-") ? "del" : "ins";
          return <Tag>{`${line.charAt(0)} ${line.slice(1).trim()}`}</Tag>;
        })}
      </pre>
      <figcaption class="row muted small">
        <span class="grow">A lead, not a fix: it may still be wrong.</span>
        <CopyButton text={diff} label="Copy the diff" />
      </figcaption>
    </figure>
  );
}

/** Points to the change with which nothing fails, unless the answer starts at its line. */
export function LeadLink() {
  const store = useStore();
  const answer = store.summary.value?.answer;
  const lead = answer?.lead;
  if (!lead || lead.element === answer.experiment?.element) return null;
  return (
    <button type="button" class="link" onClick={() => store.selectElement(lead.element)}>
      See the change with which nothing fails.
    </button>
  );
}

export function CureBadge({ element }: { element: number }) {
  const { data } = useQuery((session) => session.experiments(element), [element]);
  const best = data?.[0];
  if (best?.element !== element || best.effect !== "passes" || best.breaks) return null;
  return (
    <span class="cure" title={best.sentence}>
      <FlaskConical role="img" aria-label="A change here helps" />
    </span>
  );
}
