import { ArrowDown, ArrowUp } from "lucide-preact";
import { useQuery } from "../app/context";
import type { Reason } from "../generated/suspectra.js";
import { formatStanding, Section } from "../ui";

/** A line's score, worked out: the formula with its numbers, or the reasons for its probability. */
export function ScorePanel({ element }: { element: number }) {
  const { data } = useQuery((session) => session.explain(element), [element]);
  if (!data) return null;
  const { title, definition, filled, probability, reasons, comparison } = data;
  const value = formatStanding(data);
  const named = title === definition ? "Your formula" : title;
  return (
    <Section
      title={probability === undefined ? named : "Chance of fault"}
      aside={<strong class="numeric">{value}</strong>}
    >
      {definition !== undefined && (
        <div class="score-working mono">
          <span />
          <span>{definition}</span>
          <span class="muted">=</span>
          <span>{filled}</span>
          <span class="muted">=</span>
          <strong>{value}</strong>
        </div>
      )}
      {reasons.length > 0 && <ul class="score-reasons">{reasons.map(ReasonItem)}</ul>}
      {comparison && <p class="muted small mono">{comparison}</p>}
    </Section>
  );
}

function ReasonItem({ text, raises }: Reason) {
  const Icon = raises ? ArrowUp : ArrowDown;
  return (
    <li class={raises ? "raises" : "lowers"}>
      <Icon role="img" aria-label={raises ? "For:" : "Against:"} />
      <span>{text}</span>
    </li>
  );
}
