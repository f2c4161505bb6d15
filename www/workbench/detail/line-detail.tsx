import { useQuery, useStore } from "../../app/context";
import { Parts } from "../../app/parts";
import { slot } from "../../app/slots";
import type { Overview } from "../../app/overview";
import { vocabulary } from "../../app/words";
import type { LineView, Tally } from "../../generated/suspectra.js";
import { CopyButton, ErrorNotice, formatCount, OutcomeMark, plural } from "../../ui";
import { placeLabel } from "../place";

export function LineDetail({ element }: { element: number }) {
  const store = useStore();
  const overview = store.overview.value;
  const isOneProblem = store.choices.value?.settings.problem !== undefined;
  const { data: line, error } = useQuery((session) => session.lineView(element), [element]);
  if (error) return <ErrorNotice error={error} />;
  if (!line || !overview) return null;
  const { place } = line;
  return (
    <>
      <div class="pane-head">
        <h2 class="grow">Why this line</h2>
        <CopyButton text={place.name} label="Copy the location" />
      </div>
      <div class="detail-body">
        <div class="stack">
          <div>
            <h3 class="detail-title" title={place.name}>
              {placeLabel(place)}
            </h3>
            {place.function && (
              <p class="muted small">
                in <code>{place.function}</code>
              </p>
            )}
            <p class="muted small">{position(line, overview)}</p>
          </div>
          <Counts tally={line.tally} overview={overview} />
          {isOneProblem && (
            <p class="muted small">Only the failures of the chosen problem count.</p>
          )}
        </div>
        <Parts of={slot("linePanels")} props={{ element }} />
      </div>
    </>
  );
}

function position({ entry, hidden }: LineView, { level, ranked }: Overview): string {
  if (!entry)
    return hidden
      ? `Not ranked: it is ${hidden === "test_code" ? "test" : "third-party"} code.`
      : "Not ranked.";
  const subject = level === "line" ? "Ranks" : `Its ${level} ranks`;
  const tie = entry.tied > 1 ? `, tied with ${plural(entry.tied - 1, "other")}` : "";
  return `${subject} ${formatCount(entry.rank)} of ${formatCount(ranked)}${tie}.`;
}

/** The four counts that every formula is made of. */
function Counts({ tally, overview }: { tally: Tally; overview: Overview }) {
  const { trial, failing, passing } = vocabulary(overview);
  const cell = (name: keyof Tally, meaning: string) => (
    <td>
      <strong>{formatCount(tally[name])}</strong> <abbr title={meaning}>{name}</abbr>
    </td>
  );
  return (
    <table class="detail-counts" aria-label="Counts">
      <thead>
        <tr>
          <th scope="col">{trial}s</th>
          <th scope="col">Run it</th>
          <th scope="col">Do not</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">
            <OutcomeMark outcome="failed" label={failing} />
          </th>
          {cell("ef", "executed, failed")}
          {cell("nf", "not executed, failed")}
        </tr>
        <tr>
          <th scope="row">
            <OutcomeMark outcome="passed" label={passing} />
          </th>
          {cell("ep", "executed, passed")}
          {cell("np", "not executed, passed")}
        </tr>
      </tbody>
    </table>
  );
}
