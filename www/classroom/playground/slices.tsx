import { useState } from "preact/hooks";
import { useAsync } from "../../app/context";
import type { InspectedLine, Inspection } from "../../generated/suspectra.js";
import { Empty, ErrorNotice, formatScore, Meter, Notice, plural, Select, Table } from "../../ui";
import { inspect, OCHIAI, sandbox, slicedVariables } from "../observe";
import { brief } from "../parts/words";
import { RESULT, type Run } from "../sandbox/protocol";
import type { Bench, Result } from "./bench";

/** Ranks one run twice: by the lines that ran, and by the lines that affected a variable. */
export function Slices({ bench, result }: { bench: Bench; result: Result }) {
  const [chosen, setVariable] = useState(RESULT);
  const { program, tests, seed } = result;
  const { data: run, error } = useAsync(
    () => sandbox.run({ program, tests, request: { kind: "suite", seed }, slices: "all" }),
    [result],
  );
  const variables = run ? slicedVariables(run) : [];
  const variable = variables.includes(chosen) ? chosen : RESULT;
  const faults = bench.showsFaults.value ? bench.faults.value : [];
  const { data, error: refusal } = useAsync(() => {
    if (!run?.tests.length) return undefined;
    const lens = { ...OCHIAI, groups: run.groups.some(({ verdict }) => verdict === "violated") };
    return Promise.all([
      inspect(run, lens, { faults }),
      inspect(run, { ...lens, variable }, { faults }),
    ]);
  }, [run, variable, faults.join()]);
  if (error ?? refusal) return <ErrorNotice error={error ?? refusal} />;
  if (result.run.tests.length === 0) return <Empty title="Slices need a test to run" />;
  if (!run || !data) return <p class="muted">Recording what affects what…</p>;

  const [executed, affected] = data;
  const unit = executed.groups ? "mice" : "slice";
  const source = program.split("\n");
  const columns = (title: string, { lines, ranked }: Inspection) => ({
    title,
    cell: (_: InspectedLine, index: number) => <Standing row={ranked ? lines[index] : undefined} />,
  });
  return (
    <div class="stack">
      <p>
        An <b>execution {unit}</b> holds every line that {executed.groups ? "a group" : "a test"}{" "}
        ran: {meanSize(executed)} lines on average. A <b>dynamic {unit}</b> holds only those that
        affected a variable, through data or through a condition: {meanSize(affected)}. Both are
        ranked with Ochiai here.
      </p>
      <Select
        label="Variable"
        value={variable}
        onChange={setVariable}
        options={variables.map((name) => ({
          value: name,
          label: name === RESULT ? "What the call returns" : `Last value of ${name}`,
        }))}
      />
      <Fallbacks run={run} />
      {executed.effort && affected.effort && (
        <Notice>
          Lines read to find the fault: {brief(executed.effort.lines_read)} by execution {unit},{" "}
          {brief(affected.effort.lines_read)} by dynamic {unit}.
        </Notice>
      )}
      <Table
        label="Execution and dynamic slices"
        rows={executed.lines}
        columns={[
          { title: "Line", numeric: true, cell: ({ line }) => line },
          {
            title: "Code",
            cell: ({ line }) => (
              <>
                <code>{source[line - 1]?.trim()}</code>{" "}
                {faults.includes(line) && <span class="badge fault">fault</span>}
              </>
            ),
          },
          columns(`Execution ${unit}`, executed),
          columns(`Dynamic ${unit}`, affected),
        ]}
      />
      <details>
        <summary>What is tracked</summary>
        <p>
          Variables, closures, calls and recursion; each element and field of arrays and objects;
          destructuring and spread; classes; optional chaining; try and throw; conditions, switches,
          loops and early exits. A built-in function depends on all that it is given, and a Map or
          Set counts as one value. A test that reaches a label, a generator or async code uses its
          execution slice. A dynamic slice cannot hold a fault that made the program skip something.
        </p>
      </details>
    </div>
  );
}

function meanSize({ trials }: Inspection): string {
  const sizes = trials.map(({ lines }) => lines.length);
  return brief(sizes.reduce((sum, size) => sum + size, 0) / Math.max(1, sizes.length));
}

function Standing({ row }: { row?: InspectedLine }) {
  if (!row || row.ef === 0) return <span class="muted">–</span>;
  return (
    <span class="classroom-standing">
      <b class="numeric">#{row.rank}</b>
      <Meter share={row.heat} />
      {formatScore(row.score)}
    </span>
  );
}

function Fallbacks({ run }: { run: Run }) {
  const reasons = Map.groupBy(
    run.tests.filter(({ fallback }) => fallback),
    ({ fallback }) => fallback,
  );
  return [...reasons].map(([reason, tests]) => (
    <Notice tone="warning">
      The execution slice stands in for {tests.length} of {plural(run.tests.length, "run")}, because{" "}
      {reason}.
    </Notice>
  ));
}
