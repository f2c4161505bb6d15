import { useState } from "preact/hooks";
import { useQuery, useStore } from "../app/context";
import type { ImportSummary, Outcome, TestReport } from "../generated/suspectra.js";
import { Button, Empty, OutcomeMark, plural, Select, Table } from "../ui";
import { MOST_ROWS, useRepair } from "./repair";

const OUTCOMES: Outcome[] = ["failed", "passed", "skipped", "unknown"];

/** Offers to tie coverage that has no outcome to a test that has no coverage. */
function Tie({ imported }: { imported: ImportSummary }) {
  const repair = useRepair();
  const coverages = imported.without_outcome.slice(0, MOST_ROWS);
  const [chosen, setChosen] = useState("");
  const [test, setTest] = useState("");
  const coverage = coverages.includes(chosen) ? chosen : coverages[0];
  const suggestions = useQuery((session) => session.testReports(test, MOST_ROWS), [test]).data;
  if (coverage === undefined) return null;
  const tie = (event: Event) => {
    event.preventDefault();
    repair((repairs) => repairs.links.push({ coverage, test }));
    setTest("");
  };
  return (
    <form class="imports-tie card row" onSubmit={tie}>
      <Select
        label="The coverage of"
        value={coverage}
        options={coverages.map((name) => ({ value: name, label: name }))}
        onChange={setChosen}
      />
      <label class="field grow">
        <span class="field-label">belongs to the test</span>
        <input
          class="grow"
          list="imports-tests"
          required
          value={test}
          onInput={(event) => setTest(event.currentTarget.value)}
        />
      </label>
      <datalist id="imports-tests">
        {suggestions
          ?.filter(({ outcome }) => outcome !== "unknown")
          .map(({ name }) => (
            <option value={name} />
          ))}
      </datalist>
      <Button type="submit">Tie</Button>
    </form>
  );
}

export function TestsTab({ imported }: { imported: ImportSummary }) {
  const repair = useRepair();
  const leftOut = useStore().choices.value?.repairs.left_out_tests ?? [];
  const [filter, setFilter] = useState("");
  const tests = useQuery((session) => session.testReports(filter, MOST_ROWS + 1), [filter]).data;

  const outcome = ({ name, outcome }: TestReport) => (
    <span class="row">
      <OutcomeMark outcome={outcome} />
      <select
        aria-label={`Outcome of ${name}`}
        value={outcome}
        disabled={leftOut.includes(name)}
        onChange={({ currentTarget: { value } }) =>
          repair((repairs) => {
            repairs.outcomes = repairs.outcomes.filter(({ test }) => test !== name);
            repairs.outcomes.push({ test: name, outcome: value as Outcome });
          })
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
