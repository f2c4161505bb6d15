import { useStore } from "../app/context";
import type { Relation } from "../generated/suspectra.js";
import { attempt, Checkbox, formatCount, formatPercent, Meter } from "../ui";

/** Each relation's violation rate, and whether its groups count in the ranking. */
export function Relations({ relations }: { relations: Relation[] }) {
  const store = useStore();
  const all = relations.map(({ name }) => name);
  const wanted = store.choices.value?.settings.relations ?? [];
  const chosen = wanted.length > 0 ? all.filter((name) => wanted.includes(name)) : all;
  const choose = (names: string[]) =>
    attempt(() =>
      store.updateChoices(({ settings }) => {
        settings.relations = names.length === all.length ? [] : names;
        settings.oracle = "groups";
      }),
    );
  const toggle = (name: string, on: boolean) =>
    choose(all.filter((other) => (other === name ? on : chosen.includes(other))));

  return (
    <div class="groups-relations" role="group" aria-label="Relations to rank by">
      <p class="muted small">Relations that count, and how often each is violated</p>
      {relations.map(({ name, groups, violation_rate: rate }) => {
        const isAlone = chosen.length === 1 && chosen[0] === name;
        return (
          <div key={name} class="groups-relation">
            <Checkbox
              checked={chosen.includes(name)}
              disabled={isAlone}
              onChange={(on) => toggle(name, on)}
            >
              <span title={name}>{name}</span>
            </Checkbox>
            <Meter share={rate ?? 0} color="var(--failed)" />
            <span class="numeric" title="The share of its groups that are violated">
              {rate === undefined ? "–" : formatPercent(rate)}
            </span>
            <span class="muted numeric groups-relation-count">
              {formatCount(groups.failed)} of {formatCount(groups.failed + groups.passed)} violated
            </span>
            <button
              type="button"
              class="link small"
              hidden={all.length === 1}
              aria-label={isAlone ? "Rank by all relations" : `Rank by ${name} only`}
              onClick={() => choose(isAlone ? all : [name])}
            >
              {isAlone ? "all" : "only"}
            </button>
          </div>
        );
      })}
    </div>
  );
}
