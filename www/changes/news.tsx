import { news } from "../app/arrivals";
import { useQuery, useStore } from "../app/context";
import { vocabulary } from "../app/words";
import type { Move, RunChange, Tests } from "../generated/suspectra.js";
import { attempt, Button, formatCount, Notice, plural } from "../ui";
import { showEarlierRun } from "../workbench/compare/other-run";
import { placeLabel } from "../workbench/place";
import { travel } from "./undo";

const NAMES_SHOWN = 3;

function TestList({ label, tests: { count, names } }: { label: string; tests: Tests }) {
  const { trial } = vocabulary(useStore().overview.value);
  if (count === 0) return null;
  const more = count > NAMES_SHOWN ? ` and ${formatCount(count - NAMES_SHOWN)} more` : "";
  return (
    <li class="truncate" title={names.join("\n")}>
      {label} {plural(count, trial)}.{" "}
      <span class="muted">{names.slice(0, NAMES_SHOWN).join(", ") + more}</span>
    </li>
  );
}

function describeTop({ place, before }: Move): string {
  if (before === 1) return `${placeLabel(place)} is still first.`;
  const from = before === undefined ? "is new" : `rose from rank ${formatCount(before)}`;
  return `${placeLabel(place)} ${from}, and is first now.`;
}

/** Nothing is said unless both runs have a ranking. */
function WhatMoved() {
  const store = useStore();
  const earlier = store.earlierRun.value;
  const { data } = useQuery(
    (session) => earlier?.get().then((other) => session.compareRun(other)),
    [earlier],
  );
  if (!data?.moves[0]) return null;
  return (
    <li>
      {describeTop(data.moves[0])}{" "}
      <button type="button" class="link" onClick={() => showEarlierRun(store)}>
        See what moved
      </button>
    </li>
  );
}

function Outcomes({ change }: { change: RunChange }) {
  return (
    <>
      <TestList label="Fixed:" tests={change.fixed} />
      <TestList label="Still failing:" tests={change.still_failing} />
      <TestList label="Newly failing:" tests={change.newly_failing} />
      <TestList label="Failed before, and not in this run:" tests={change.not_run} />
      <WhatMoved />
    </>
  );
}

/** What the last files did to the analysis. It goes when that is undone. */
export function NewsNotice() {
  const store = useStore();
  const steps = store.history.undo.value;
  if (!news.value || !steps.includes(news.value.step)) return null;
  const { title, change, remarks, step } = news.value;
  const isGreen = change && change.fixed.count > 0 && !store.summary.value?.answer;
  const undo = (
    <Button once onClick={() => attempt(() => travel(store, "undo"))}>
      Undo
    </Button>
  );
  return (
    <Notice
      tone={isGreen ? "success" : "info"}
      title={title}
      actions={steps.at(-1) === step && undo}
      onDismiss={() => (news.value = null)}
    >
      <ul class="changes-news">
        {change && <Outcomes change={change} />}
        {remarks.map((remark) => (
          <li>{remark}</li>
        ))}
      </ul>
    </Notice>
  );
}
