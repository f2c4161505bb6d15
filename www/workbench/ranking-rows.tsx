import { ChevronDown, ChevronRight, StickyNote } from "lucide-preact";
import type { Overview } from "../app/overview";
import { Parts } from "../app/parts";
import { slot } from "../app/slots";
import { vocabulary } from "../app/words";
import type { Entry, Heading, LineView } from "../generated/suspectra.js";
import {
  baseName,
  formatCount,
  formatPercent,
  formatStanding,
  heatColor,
  Meter,
  plural,
} from "../ui";
import { placeLabel } from "./place";
import { LongName } from "./trial";

function counts({ tally }: LineView, overview: Overview): string {
  const { failing, passing } = vocabulary(overview);
  return `${formatCount(tally.ef)} ${failing}, ${formatCount(tally.ep)} ${passing}`;
}

/** What best tells this row from its neighbours. */
function context(line: LineView, overview: Overview) {
  if (overview.level !== "line") return <span class="truncate">{line.place.path}</span>;
  if (line.code) return <code class="truncate">{line.code}</code>;
  return <span class="truncate">{line.place.function ?? counts(line, overview)}</span>;
}

/** How much of the bar to fill: the entry's figure as a share of the first one's. */
function share(entry: Entry, top: Entry = entry): number {
  const ratio = (entry.probability ?? entry.score) / (top.probability ?? top.score);
  return ratio > 0 && top.score > 0 ? Math.min(1, ratio) : 0;
}

function Rank({ entry }: { entry: Entry }) {
  return (
    <span class="ranking-rank">
      {entry.tied > 1 && "="}
      {formatCount(entry.rank)}
    </span>
  );
}

function Badges({ line }: { line: LineView }) {
  return (
    <>
      {line.notes.length > 0 && <StickyNote aria-label="Has a note" role="img" />}
      <Parts of={slot("rankingBadges")} props={{ element: line.place.element }} />
    </>
  );
}

interface RowProps {
  line: LineView;
  overview: Overview;
  top?: Entry;
}

export function FlatRow({ line, overview, top }: RowProps) {
  const { place, entry } = line;
  if (!entry) return null;
  const tie = entry.tied > 1 ? `tie of ${formatCount(entry.tied)}` : undefined;
  return (
    <div class="ranking-row" title={place.name}>
      <Rank entry={entry} />{" "}
      <span class="ranking-name">
        <LongName name={placeLabel(place, overview.level)} />{" "}
        {tie && <span class={line.leads_tie ? "badge truncate" : "visually-hidden"}>{tie}</span>}
        <Badges line={line} />
      </span>{" "}
      <span class="ranking-score">{formatStanding(entry)}</span>{" "}
      <span class="ranking-context">{context(line, overview)}</span>
      <Meter share={share(entry, top)} color={heatColor(line.heat)} />
    </div>
  );
}

/** A line under its function's heading, which names the file. */
export function FunctionLine({ line, overview }: RowProps) {
  const { place, entry, code } = line;
  if (!entry) return null;
  // All of the name is there to be read aloud or copied, and only the number shows.
  const width = place.line ? `${String(place.line).length}ch` : undefined;
  return (
    <div class="ranking-line" title={`${place.name}, rank ${formatCount(entry.rank)}`}>
      <span class="visually-hidden">
        <Rank entry={entry} />{" "}
      </span>
      <i class="detail-swatch" style={{ background: heatColor(line.heat) }} />
      <span class="ranking-number">
        <span style={{ width }}>
          <bdi dir="ltr">{placeLabel(place)}</bdi>
        </span>
      </span>{" "}
      {code ? (
        <code class="truncate grow">{code}</code>
      ) : (
        <span class="muted truncate grow">{counts(line, overview)}</span>
      )}{" "}
      <Badges line={line} />
      <span class="ranking-score">{formatStanding(entry)}</span>
    </div>
  );
}

export function FunctionHeading({ line, heading }: { line: LineView; heading: Heading }) {
  const { function: name, path } = line.place;
  const { lines, shown, probability } = heading;
  const Chevron = shown < lines ? ChevronRight : ChevronDown;
  const amount =
    shown < lines ? `${shown} of ${plural(lines, "line")}; click for all` : plural(lines, "line");
  return (
    <div class="ranking-heading" title={`${name ?? "Code in no function"} in ${path}: ${amount}`}>
      <Chevron />
      <strong>
        <LongName name={name ?? "Top level"} />
      </strong>{" "}
      <span class="muted small truncate grow">{baseName(path)}</span>{" "}
      {probability !== undefined && (
        <strong class="ranking-score">{formatPercent(probability)}</strong>
      )}
    </div>
  );
}
