import { useRef } from "preact/hooks";
import { useAsync, usePaneState, useQuery, useStore } from "../../app/context";
import { PickButtons, takeFiles } from "../../app/intake";
import { engine } from "../../engine/engine";
import type { Settings } from "../../generated/suspectra.js";
import { useTechniques } from "../../ranking/techniques";
import { attempt, Empty, ErrorNotice, Segmented, Select } from "../../ui";
import "./compare.css";
import { Moves } from "./moves";
import { loadOtherRun, otherRunOf } from "./other-run";

type Kind = "formula" | "oracle" | "run";

/** What moved between the ranking and another: by another formula, oracle or run. */
export function ComparePane() {
  const store = useStore();
  const [chosen, setKind] = usePaneState<Kind>("compare.kind", "formula");
  const [formula, setFormula] = usePaneState("compare.formula", "");
  const settings = store.choices.value?.settings;
  const summary = store.summary.value;
  const { formulas, refinements } = useTechniques();
  const { data: title = "" } = useAsync(
    () => settings && engine.core.techniqueTitle(settings.formula),
    [settings?.formula],
  );
  if (!settings || !summary?.answer) return <Empty title="There is no ranking to compare" />;

  const hasGroups = Object.values(summary.groups).some((count) => count > 0);
  const kind = chosen === "oracle" && !hasGroups ? "formula" : chosen;
  const kinds: { value: Kind; label: string }[] = [
    { value: "formula", label: "Another formula" },
    ...(hasGroups ? [{ value: "oracle" as const, label: "Tests and groups" }] : []),
    { value: "run", label: "Another run" },
  ];
  const others = [{ name: "auto", title: "auto" }, ...formulas, ...refinements]
    .filter(({ name }) => name !== settings.formula)
    .map(({ name, title }) => ({ value: name, label: title }));
  const other = others.find(({ value }) => value === formula) ?? others[0];
  const oracle = summary.oracle === "groups" ? "tests" : "groups";

  return (
    <>
      <div class="pane-bar">
        <Segmented label="Compare with" value={kind} options={kinds} onChange={setKind} />
        {kind === "formula" && other && (
          <Select label="From" value={other.value} options={others} onChange={setFormula} />
        )}
        {kind === "run" && <RunPickers />}
      </div>
      <div class="compare-body">
        {kind === "formula" && other && (
          <BySettings
            settings={{ ...settings, formula: other.value }}
            before={other.label}
            now={title}
          />
        )}
        {kind === "oracle" && (
          <BySettings
            settings={{ ...settings, oracle, problem: undefined }}
            before={ORACLES[oracle]}
            now={ORACLES[summary.oracle]}
          />
        )}
        {kind === "run" && <ByRun />}
      </div>
    </>
  );
}

const ORACLES = { tests: "Tests", groups: "Groups" };

function BySettings({ settings, ...names }: { settings: Settings; before: string; now: string }) {
  const { data, error } = useQuery(
    (session) => session.compareSettings(settings),
    [JSON.stringify(settings)],
  );
  if (error) return <ErrorNotice error={error} />;
  return data ? <Moves comparison={data} {...names} /> : null;
}

function ByRun() {
  const run = otherRunOf(useStore());
  const { data, error } = useQuery(
    (session) => run?.session.get().then((other) => session.compareRun(other)),
    [run?.session],
  );
  if (error) return <ErrorNotice error={error} />;
  if (run && data) return <Moves comparison={data} before={run.title} now="this run" />;
  return (
    <Empty title="Choose the files of an earlier run">
      They are only compared, and do not join this analysis. Lines are matched across edits, best if
      both runs have their source.
    </Empty>
  );
}

function RunPickers() {
  const store = useStore();
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const picked = takeFiles(currentTarget);
    attempt(async () => loadOtherRun(store, await picked));
  };
  return (
    <>
      <input ref={files} type="file" multiple hidden onChange={onChange} />
      <input ref={folder} type="file" {...{ webkitdirectory: true }} hidden onChange={onChange} />
      <PickButtons
        onFiles={() => files.current?.click()}
        onFolder={() => folder.current?.click()}
      />
    </>
  );
}
