import { ChevronLeft, ChevronRight, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useQuery, useStore } from "../app/context";
import { GROUPS, TESTS } from "../app/words";
import type { Frame, LoopSettings, Movement } from "../generated/suspectra.js";
import {
  attempt,
  Button,
  formatCount,
  formatPercent,
  IconButton,
  OutcomeMark,
  Rise,
  Section,
  Table,
} from "../ui";
import { RankChart } from "./rank-chart";

const LISTED_OUTCOMES = 6;

/** Steps through the rounds. `settings` says how much of the ranking must repeat. */
export function Timeline({ settings }: { settings?: LoopSettings }) {
  const store = useStore();
  const rounds = store.choices.value?.feedback.rounds.length ?? 0;
  const [chosen, choose] = useState<number>();
  useEffect(() => choose(undefined), [rounds]);
  const { data } = useQuery(
    (session) => (rounds > 0 ? session.timeline(chosen, settings) : undefined),
    [chosen, settings?.share, rounds],
  );
  const frame = data?.frames.find(({ round }) => round === data.round);
  if (!data || !frame) return null;

  const round = Math.min(chosen ?? rounds, rounds);
  const undo = () => store.updateChoices(({ feedback }) => feedback.rounds.splice(round - 1, 1));
  return (
    <Section
      title="Timeline"
      aside={
        <Button kind="quiet" icon={Undo2} once disabled={round === 0} onClick={() => attempt(undo)}>
          Undo this round
        </Button>
      }
    >
      <div class="row">
        <IconButton
          icon={ChevronLeft}
          label="Previous round"
          disabled={round === 0}
          onClick={() => choose(round - 1)}
        />
        <input
          type="range"
          class="grow"
          aria-label="Round"
          min={0}
          max={rounds}
          value={round}
          onInput={(event) => choose(event.currentTarget.valueAsNumber)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next round"
          disabled={round === rounds}
          onClick={() => choose(round + 1)}
        />
      </div>
      <RoundSummary frame={frame} rounds={data.rounds} />
      <RankChart timeline={data} onSelect={choose} />
      {data.rows.length > 0 && <Movements rows={data.rows} round={data.round} />}
    </Section>
  );
}

function RoundSummary({ frame, rounds }: { frame: Frame; rounds: number }) {
  const more = frame.added.length - LISTED_OUTCOMES;
  return (
    <div class="feedback-round" role="status">
      <strong>{frame.round === 0 ? "At the start" : `Round ${frame.round} of ${rounds}`}</strong>
      {frame.round > 0 && (
        <span
          class={frame.settled ? "badge feedback-settled" : "badge"}
          title="Settled means that the top of the ranking is that of the round before, in the same order."
        >
          {frame.settled ? "Settled" : "Still moving"}
        </span>
      )}
      {frame.added.slice(0, LISTED_OUTCOMES).map(({ name, group, failed }) => {
        const outcome = failed === undefined ? "unknown" : failed ? "failed" : "passed";
        const word = outcome === "unknown" ? "" : (group ? GROUPS : TESTS)[outcome];
        return <OutcomeMark outcome={outcome} label={`${name} ${word.toLowerCase()}`} />;
      })}
      {more > 0 && <span class="muted">and {formatCount(more)} more</span>}
    </div>
  );
}

function Movements({ rows, round }: { rows: Movement[]; round: number }) {
  const store = useStore();
  return (
    <Table
      label={`The top of the ranking in round ${round}`}
      rows={rows}
      columns={[
        {
          title: "Rank",
          numeric: true,
          cell: ({ entry }) => `${entry.tied > 1 ? "=" : ""}${formatCount(entry.rank)}`,
        },
        {
          title: "Where",
          cell: ({ entry, label }) => (
            <button type="button" class="link" onClick={() => store.selectElement(entry.id)}>
              {label}
            </button>
          ),
        },
        { title: "Moved", cell: ({ rise }) => <Rise places={rise} /> },
        {
          title: (
            <abbr title="Failed probability (FP): the share of its runs that fail">Fails</abbr>
          ),
          numeric: true,
          cell: ({ entry, failed_share }) =>
            `${entry.ef} of ${formatCount(entry.ef + entry.ep)} (${formatPercent(failed_share)})`,
        },
      ]}
    />
  );
}
