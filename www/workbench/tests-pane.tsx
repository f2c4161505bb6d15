import { useState } from "preact/hooks";
import { usePaneState, useQuery, useStore } from "../app/context";
import type { Outcome } from "../generated/suspectra.js";
import { Empty, OutcomeMark, plural, Select } from "../ui";
import { PagedList } from "./paged-list";
import { SearchBox } from "./search-box";

const OUTCOMES = [
  { value: "any", label: "Any" },
  { value: "failed", label: "Failed" },
  { value: "passed", label: "Passed" },
  { value: "skipped", label: "Skipped" },
  { value: "unknown", label: "Unknown" },
] as const;

/** Every test, the failing ones first. */
export function TestsPane() {
  const store = useStore();
  const [text, setText] = usePaneState("tests.search", "");
  const [outcome, setOutcome] = usePaneState<Outcome | "any">("tests.outcome", "any");
  const [shown, setShown] = useState(0);
  const filter = { text, outcome: outcome === "any" ? undefined : outcome };
  const { test } = store.view.value;
  const { data: selected } = useQuery(
    (session) => (test === null ? undefined : session.testPosition(filter, test)),
    [text, outcome, test],
  );
  return (
    <>
      <div class="pane-bar">
        <SearchBox label="Search names and messages" value={text} onChange={setText} />
        <Select label="Outcome" value={outcome} options={OUTCOMES} onChange={setOutcome} />
        <span class="muted small">{plural(shown, "test")}</span>
      </div>
      <PagedList
        label="Tests"
        rowHeight={34}
        ask={(session, start, count) => session.testPage(filter, start, count)}
        inputs={[text, outcome]}
        selected={selected}
        row={(row) => (
          <>
            <OutcomeMark outcome={row.outcome} />
            <span class="truncate" title={row.name}>
              {row.name}
            </span>
            <span class="muted small truncate grow">{row.message}</span>
            <span class="muted small numeric" style={{ flex: "none" }}>
              {row.lines === undefined ? "no coverage" : plural(row.lines, "line")}
            </span>
          </>
        )}
        onSelect={(row, stepping) => store.selectTest(row.id, { replace: stepping })}
        onTotal={setShown}
        empty={<Empty title="No test matches" />}
      />
    </>
  );
}
