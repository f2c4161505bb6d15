import { StickyNote } from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery, useStore } from "../app/context";
import { Parts } from "../app/parts";
import { slot } from "../app/slots";
import type { Overview } from "../app/overview";
import { vocabulary } from "../app/words";
import type { Entry, LineView } from "../generated/suspectra.js";
import { Button, Empty, formatCount, formatStanding, heatColor, Meter, plural } from "../ui";
import { PagedList } from "./paged-list";
import { placeLabel } from "./place";
import { NO_FILTER, RankingFilter, rankingFilter, setRankingFilter } from "./ranking-filter";
import "./ranking.css";

export function RankingPane() {
  const store = useStore();
  const overview = store.overview.value;
  const element = store.element.value;
  const filter = rankingFilter(store);
  const filterKey = JSON.stringify(filter);
  const [shown, setShown] = useState(0);
  const { data: selected } = useQuery(
    (session) => (element === null ? undefined : session.rankingPosition(filter, element)),
    [filterKey, element],
  );
  const { data: top } = useQuery((session) =>
    overview?.ranked ? session.ranking(0, 1) : undefined,
  );
  if (!overview) return null;

  const isFiltered = filterKey !== JSON.stringify(NO_FILTER);
  return (
    <section class="pane ranking-pane" aria-label="Ranking">
      <div class="pane-head">
        <h2>Ranking</h2>
        <span class="muted small grow truncate">
          {isFiltered && `${formatCount(shown)} of `}
          {plural(overview.ranked, overview.level)}
        </span>
        <span class="muted small">
          {top?.[0]?.probability === undefined ? "Score" : "Chance of fault"}
        </span>
      </div>
      <RankingFilter />
      <div class="ranking-header stack">
        <Parts of={slot("rankingHeader")} />
      </div>
      <PagedList
        label="Ranking"
        rowHeight={48}
        ask={(session, start, count) => session.rankingPage(filter, start, count)}
        inputs={[filterKey]}
        selected={selected}
        row={(line) => <RankingRow line={line} overview={overview} top={top?.[0]} />}
        onSelect={(line, stepping) =>
          store.selectElement(line.place.element, { replace: stepping })
        }
        onTotal={setShown}
        empty={
          <Empty title={isFiltered ? "Nothing matches" : "Nothing is ranked"}>
            {isFiltered && (
              <Button onClick={() => setRankingFilter(store, NO_FILTER)}>Clear the filters</Button>
            )}
          </Empty>
        }
      />
    </section>
  );
}

/** What best tells this row from its neighbours. */
function context({ place, code, tally }: LineView, overview: Overview) {
  if (overview.level !== "line") return <span class="truncate">{place.path}</span>;
  if (code) return <code class="truncate">{code}</code>;
  const { failing, passing } = vocabulary(overview);
  const counts = `${formatCount(tally.ef)} ${failing}, ${formatCount(tally.ep)} ${passing}`;
  return <span class="truncate">{place.function ?? counts}</span>;
}

/** How much of the bar to fill: the entry's figure as a share of the first one's. */
function share(entry: Entry, top: Entry = entry): number {
  const ratio = (entry.probability ?? entry.score) / (top.probability ?? top.score);
  return ratio > 0 && top.score > 0 ? Math.min(1, ratio) : 0;
}

function RankingRow({ line, overview, top }: { line: LineView; overview: Overview; top?: Entry }) {
  const { place, entry, note } = line;
  if (!entry) return null;
  const tie = entry.tied > 1 ? `tie of ${formatCount(entry.tied)}` : undefined;
  return (
    <div class="ranking-row" title={place.name}>
      <span class="ranking-rank">
        {tie && "="}
        {formatCount(entry.rank)}
      </span>{" "}
      <span class="ranking-name">
        <span class="truncate">{placeLabel(place, overview.level)}</span>{" "}
        {tie && <span class={line.leads_tie ? "badge" : "visually-hidden"}>{tie}</span>}
        {note && <StickyNote aria-label="Has a note" role="img" />}
        <Parts of={slot("rankingBadges")} props={{ element: place.element }} />
      </span>{" "}
      <span class="ranking-score">{formatStanding(entry)}</span>{" "}
      <span class="ranking-context">{context(line, overview)}</span>
      <Meter share={share(entry, top)} color={heatColor(line.heat)} />
    </div>
  );
}
