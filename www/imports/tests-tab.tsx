import { useState } from "preact/hooks";
import { useQuery, useStore } from "../app/context";
import type { Entered, ImportSummary, Outcome, TestReport } from "../generated/suspectra.js";
import { attempt, Button, Empty, Field, OutcomeMark, plural, Select, Table } from "../ui";
import { MOST_ROWS, useRepair } from "./repair";

const OUTCOMES: Outcome[] = ["failed", "passed", "skipped", "unknown"];

/** Offers to tie coverage that has no outcome to a test that has no coverage. */
function Tie({ imported }: { imported: ImportSummary }) {
  const store = useStore();
  const coverages = imported.without_outcome.slice(0, MOST_ROWS);
  const [chosen, setChosen] = useState("");
  const [typed, setTyped] = useState("");
  const coverage = coverages.includes(chosen) ? chosen : coverages[0];
  const suggestions = useQuery((session) => session.testReports(typed, MOST_ROWS), [typed]).data;
  if (coverage === undefined) return null;
  const tie = async (field: HTMLInputElement) => {
    const test = typed.trim();
    const reports = await store.query((session) => session.testReports(test, MOST_ROWS));
    if (!reports.some(({ name, outcome }) => name === test && outcome !== "unknown")) {
      field.setCustomValidity("No test with an outcome has this name. Choose one from the list.");
      return field.reportValidity();
    }
    await store.updateChoices(({ repairs }) => repairs.links.push({ coverage, test }));
    setTyped("");
  };
  const onSubmit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const field = event.currentTarget.querySelector("input");
    if (field) attempt(() => tie(field));
  };
  return (
    <form class="imports-tie card stack" onSubmit={onSubmit}>
      <Select
        label="The coverage of"
        stacked
        value={coverage}
        options={coverages.map((name) => ({ value: name, label: name }))}
        onChange={setChosen}
      />
      <Field label="belongs to the test" stacked>
        <input
          list="imports-tests"
          required
          value={typed}
          onInput={({ currentTarget: field }) => {
            field.setCustomValidity("");
            setTyped(field.value);
          }}
        />
      </Field>
      <datalist id="imports-tests">
        {suggestions
          ?.filter(({ outcome }) => outcome !== "unknown")
          .map(({ name }) => (
            <option value={name} />
          ))}
      </datalist>
      <div>
        <Button type="submit">Tie</Button>
      </div>
    </form>
  );
}

export function TestsTab({ imported }: { imported: ImportSummary }) {
  const repair = useRepair();
  const store = useStore();
  const leftOut = store.choices.value?.repairs.left_out_tests ?? [];
  const [filter, setFilter] = useState("");
  const tests = useQuery((session) => session.testReports(filter, MOST_ROWS + 1), [filter]).data;

  const correct = (name: string, outcome: Outcome) =>
    store.updateChoices(({ repairs, feedback }) => {
      repairs.outcomes = [
        ...repairs.outcomes.filter(({ test }) => test !== name),
        { test: name, outcome },
      ];
      // An outcome that was entered earlier would hide this one.
      const isOther = (it: Entered) => it.group || it.name !== name || it.failed === undefined;
      feedback.rounds = feedback.rounds.map((it) => it.filter(isOther)).filter((it) => it.length);
    });
  const outcome = ({ name, outcome }: TestReport) => (
    <span class="row">
      <OutcomeMark outcome={outcome} />
      <select
        aria-label={`Outcome of ${name}`}
        value={outcome}
        disabled={leftOut.includes(name)}
        onChange={({ currentTarget }) =>
          attempt(() => correct(name, currentTarget.value as Outcome))
        }
      >
        {OUTCOMES.map((value) => (
          <option value={value}>{value === "unknown" ? "no outcome" : value}</option>
        ))}
      </select>
    </span>
  );
  const use = ({ name }: TestReport) => (
    <input
      type="checkbox"
      aria-label={`Use ${name}`}
      checked={!leftOut.includes(name)}
      onChange={({ currentTarget: { checked } }) =>
        repair((repairs) => {
          repairs.left_out_tests = repairs.left_out_tests.filter((other) => other !== name);
          if (!checked) repairs.left_out_tests.push(name);
        })
      }
    />
  );
  const coverage = ({ lines }: TestReport) =>
    lines === undefined ? <span class="badge">none recorded</span> : plural(lines, "line");

  return (
    <>
      <Tie imported={imported} />
      <input
        type="search"
        aria-label="Filter tests"
        placeholder="Filter tests"
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      {tests?.length === 0 && <Empty title="No such tests" />}
      {!!tests?.length && (
        <Table
          label="Tests"
          rows={tests.slice(0, MOST_ROWS)}
          columns={[
            { title: "Use", cell: use },
            { title: "Test", cell: ({ name }) => <span class="imports-name mono">{name}</span> },
            { title: "Coverage", cell: coverage, numeric: true },
            { title: "Outcome", cell: outcome },
          ]}
        />
      )}
      {(tests?.length ?? 0) > MOST_ROWS && <p class="muted small">Use the filter to see more.</p>}
    </>
  );
}
