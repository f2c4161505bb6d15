import { ListFilter } from "lucide-preact";
import { useStore } from "../app/context";
import type { Store } from "../app/store";
import { vocabulary } from "../app/words";
import type { LineFilter } from "../generated/suspectra.js";
import { Checkbox, Popover } from "../ui";
import { SearchBox } from "./search-box";

export const SEARCH_ID = "ranking-search";

const KEY = "ranking.filter";

export const NO_FILTER: LineFilter = {
  text: "",
  run_by_every_failure: false,
  run_by_no_pass: false,
  changed: false,
  noted: false,
};

export function rankingFilter(store: Store): LineFilter {
  return { ...NO_FILTER, ...(store.view.value.panes[KEY] as Partial<LineFilter>) };
}

export function setRankingFilter(store: Store, change: Partial<LineFilter>): void {
  const panes = { [KEY]: { ...rankingFilter(store), ...change } };
  store.navigate({ panes }, { replace: true });
}

export function RankingFilter() {
  const store = useStore();
  const filter = rankingFilter(store);
  const { trial, failing, passing } = vocabulary(store.overview.value);
  const switches = [
    ["run_by_every_failure", `Run by every ${failing} ${trial}`],
    ["run_by_no_pass", `Run by no ${passing} ${trial}`],
    ["changed", "Changed in the diff"],
    ["noted", "With a note"],
  ] as const;
  const active = switches.filter(([name]) => filter[name]).length;
  return (
    <div class="ranking-filter">
      <SearchBox
        id={SEARCH_ID}
        label="Search files, functions, code"
        value={filter.text}
        onChange={(text) => setRankingFilter(store, { text })}
      />
      <Popover
        kind={active > 0 ? "primary" : "plain"}
        icon={ListFilter}
        title="Filters"
        label={
          <>
            <span class="visually-hidden">Filters</span>
            {active > 0 && active}
          </>
        }
      >
        <strong>Show only</strong>
        {switches.map(([name, label]) => (
          <Checkbox
            checked={filter[name]}
            onChange={(on) => setRankingFilter(store, { [name]: on })}
          >
            {label}
          </Checkbox>
        ))}
      </Popover>
    </div>
  );
}
