import { usePaneState, useQuery, useStore } from "../app/context";
import { Parts } from "../app/parts";
import { slot } from "../app/slots";
import type { RankingRow } from "../generated/suspectra.js";
import { Button, Empty, formatCount, plural, Segmented } from "../ui";
import { canGroup, FLAT, listingOf, toggleFunction } from "./listing";
import { PagedList } from "./paged-list";
import { NO_FILTER, RankingFilter, rankingFilter, setRankingFilter } from "./ranking-filter";
import { FlatRow, FunctionHeading, FunctionLine } from "./ranking-rows";
import "./ranking.css";

const LAYOUTS = [
  { value: false, label: "By function" },
  { value: true, label: "Flat list" },
];

/** `onlyFlat` suits a program of one or two functions. */
export function RankingPane({ onlyFlat = false }) {
  const store = useStore();
  const overview = store.overview.value;
  const element = store.element.value;
  const [isFlat, setFlat] = usePaneState(FLAT, false);
  const listing = listingOf(store, onlyFlat || isFlat);
  const filter = rankingFilter(store);
  const isFiltered = JSON.stringify(filter) !== JSON.stringify(NO_FILTER);
  const { data: found } = useQuery(
    (session) => (isFiltered ? session.rankingPage(filter, 0, 0) : undefined),
    [listing.key],
  );
  const { data: selected } = useQuery(
    (session) => (element === null ? undefined : listing.position(session, element)),
    [listing.key, element],
  );
  const { data: top } = useQuery((session) =>
    overview?.ranked ? session.ranking(0, 1) : undefined,
  );
  if (!overview) return null;

  const Line = listing.byFunction ? FunctionLine : FlatRow;
  const select = ({ line, heading }: RankingRow, stepping: boolean) => {
    if (heading && !stepping) toggleFunction(store, heading.id);
    else store.selectElement(line.place.element, { replace: stepping });
  };
  return (
    <section class="pane ranking-pane" aria-label="Ranking">
      <div class="pane-head">
        <h2>Ranking</h2>
        <span class="muted small grow truncate">
          {found && `${formatCount(found.total)} of `}
          {plural(overview.ranked, overview.level)}
        </span>
        <span class="muted small">
          {top?.[0]?.probability === undefined ? "Score" : "Chance of fault"}
        </span>
      </div>
      <RankingFilter />
      <div class="ranking-header stack">
        {!onlyFlat && canGroup(store) && (
          <Segmented label="Layout" value={isFlat} options={LAYOUTS} onChange={setFlat} />
        )}
        <Parts of={slot("rankingHeader")} />
      </div>
      <PagedList
        key={listing.byFunction}
        label="Ranking"
        rowHeight={listing.byFunction ? 30 : 48}
        ask={listing.page}
        inputs={[listing.key]}
        selected={selected}
        isHeading={(row) => row.heading !== undefined}
        row={({ line, heading }) =>
          heading ? (
            <FunctionHeading line={line} heading={heading} />
          ) : (
            <Line line={line} overview={overview} top={top?.[0]} />
          )
        }
        onSelect={select}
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
