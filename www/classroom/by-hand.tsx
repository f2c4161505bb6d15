import { Minus, Plus, RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import { useAsync } from "../app/context";
import { Button, ErrorNotice, formatScore, Notice, OutcomeMark, Table } from "../ui";
import { kept } from "./memory";
import { inspect } from "./observe";
import { FormulaSwitch } from "./parts/formula-switch";
import { SpectrumTable } from "./parts/spectrum-table";

interface Column {
  failed: boolean;
  covered: number[];
}

const LINES = [1, 2, 3, 4, 5, 6];
const MOST_TESTS = 14;
const START: Column[] = [
  { failed: false, covered: [1, 2, 6] },
  { failed: false, covered: [1, 3, 4, 6] },
  { failed: true, covered: [1, 3, 4, 5, 6] },
  { failed: false, covered: [1, 2, 3, 6] },
  { failed: true, covered: [1, 2, 4, 6] },
];

const columns = kept("by-hand", START);

function change(index: number, edit: (column: Column) => Partial<Column>): void {
  columns.value = columns.value.map((old, at) => (at === index ? { ...old, ...edit(old) } : old));
}

/** A spectrum with no program behind it, whose every cell and outcome is a switch. */
export function ByHand() {
  const [formula, setFormula] = useState("ochiai");
  const current = columns.value;
  const { data, error } = useAsync(() => {
    const tests = current.map(({ failed, covered }, index) => ({
      name: `test ${index + 1}`,
      outcome: failed ? ("failed" as const) : ("passed" as const),
      covered,
    }));
    return inspect({ lines: LINES, functions: [], tests, groups: [] }, { formula, groups: false });
  }, [current, formula]);

  return (
    <div class="page stack">
      <h1>A spectrum by hand</h1>
      <p class="classroom-prose">
        Click a cell to say whether a test runs a line, and click a test's mark to make it pass or
        fail. At the start, Tarantula and Ochiai blame different lines. Can you make them agree with
        one click? Can you make every line tie?
      </p>
      <div class="row">
        <FormulaSwitch value={formula} onChange={setFormula} />
        <span class="grow" />
        <Button
          icon={Plus}
          disabled={current.length >= MOST_TESTS}
          onClick={() => (columns.value = [...current, { failed: false, covered: [] }])}
        >
          Add a test
        </Button>
        <Button
          icon={Minus}
          disabled={current.length <= 1}
          onClick={() => (columns.value = current.slice(0, -1))}
        >
          Remove the last
        </Button>
        <Button icon={RotateCcw} onClick={() => (columns.value = START)}>
          Reset
        </Button>
      </div>
      {error !== undefined && <ErrorNotice error={error} />}
      <div class="row classroom-by-hand">
        {data && (
          <SpectrumTable
            inspection={data}
            outcome={({ name, outcome }, column) => (
              <button
                type="button"
                class="classroom-switch"
                aria-label={`${name} fails`}
                aria-pressed={outcome === "failed"}
                onClick={() => change(column, ({ failed }) => ({ failed: !failed }))}
              >
                <OutcomeMark outcome={outcome} />
              </button>
            )}
            cell={(line, column, dot) => (
              <button
                type="button"
                class="classroom-switch"
                aria-label={`test ${column + 1} runs line ${line}`}
                aria-pressed={Boolean(dot)}
                onClick={() =>
                  change(column, ({ covered }) => ({
                    covered: LINES.filter((other) => covered.includes(other) !== (other === line)),
                  }))
                }
              >
                {dot}
              </button>
            )}
          />
        )}
        {data && !data.ranked && <Notice>No test fails, so no line is suspicious.</Notice>}
        {data?.ranked && (
          <div class="card stack">
            <h2>The arithmetic</h2>
            <p class="muted">
              <code>ef</code> and <code>ep</code> count the failing and passing tests that execute
              the line; <code>nf</code> and <code>np</code> count those that do not. <code>F</code>{" "}
              and <code>P</code> count all failing and all passing tests.
            </p>
            <Table
              label="The arithmetic"
              rows={data.lines}
              columns={[
                { title: "Line", cell: ({ line }) => line },
                ...(["ef", "ep", "nf", "np"] as const).map((count) => ({
                  title: count,
                  numeric: true,
                  cell: (row: (typeof data.lines)[number]) => row[count],
                })),
                {
                  title: <code>{data.expression}</code>,
                  cell: (row) => <code>{row.working}</code>,
                },
                { title: "Score", numeric: true, cell: ({ score }) => formatScore(score) },
              ]}
            />
          </div>
        )}
      </div>
    </div>
  );
}
