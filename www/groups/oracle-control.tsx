import { ChevronDown } from "lucide-preact";
import { useQuery, useStore } from "../app/context";
import type { Oracle, Settings } from "../generated/suspectra.js";
import { attempt, plural, Popover, Segmented, Select } from "../ui";
import { Relations } from "./relations";

const ORACLES: readonly { value: Oracle; label: string }[] = [
  { value: "groups", label: "Groups’ verdicts" },
  { value: "tests", label: "Tests’ outcomes" },
];

/** Chooses what says that a run went wrong, which relations count, and which slices. */
export function OracleControl() {
  const store = useStore();
  const { data } = useQuery((session) => session.groupsOverview());
  const settings = store.choices.value?.settings;
  const oracle = store.summary.value?.oracle;
  if (!data || !settings || !oracle) return null;
  const { relations, variables } = data;
  const hasGroups = relations.length > 0 || oracle === "groups";
  if (!hasGroups && variables.length === 0 && !settings.slice) return null;

  const change = (part: Partial<Settings>) =>
    attempt(() => store.updateChoices((choices) => Object.assign(choices.settings, part)));
  const slices = [...new Set([...variables, ...(settings.slice ? [settings.slice] : [])])];
  const label = (
    <>
      <span class="truncate groups-oracle-label">{describe(oracle, settings)}</span>
      <ChevronDown />
    </>
  );
  return (
    <Popover label={label} title="What the ranking counts">
      {hasGroups && (
        <>
          <h3>
            <abbr title="The test oracle">Rank by</abbr>
          </h3>
          <Segmented
            label="Rank by"
            value={oracle}
            options={ORACLES}
            onChange={(oracle) => change({ oracle })}
          />
          {oracle === "groups" && <Relations relations={relations} />}
        </>
      )}
      {slices.length > 0 && (
        <Select
          stacked
          label="Lines that count for a test"
          value={settings.slice}
          options={[
            { value: undefined, label: "All that ran (execution slice)" },
            ...slices.map((value) => ({
              value,
              label: `Those that affect ${value} (dynamic slice)`,
            })),
          ]}
          onChange={(slice) => change({ slice })}
        />
      )}
    </Popover>
  );
}

function describe(oracle: Oracle, { relations, slice }: Settings): string {
  let counted = "By tests";
  if (oracle === "groups") {
    const some = relations.length > 1 ? plural(relations.length, "relation") : relations[0];
    counted = `By ${some ?? "all groups"}`;
  }
  return slice ? `${counted}, sliced on ${slice}` : counted;
}
