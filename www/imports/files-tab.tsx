import { useState } from "preact/hooks";
import type { InputReport, InputStatus } from "../generated/suspectra.js";
import { Button, Empty, formatCount, Segmented, Table } from "../ui";
import { MOST_ROWS, useRepair } from "./repair";

const STATUSES = [
  ["read", "Read"],
  ["skipped", "Skipped"],
  ["refused", "Refused"],
] as const;

export function FilesTab({ inputs }: { inputs: InputReport[] }) {
  const repair = useRepair();
  const withStatus = (wanted: InputStatus) => inputs.filter((input) => input.status === wanted);
  const [status, setStatus] = useState<InputStatus>(
    withStatus("refused").length > 0 ? "refused" : "read",
  );
  const [filter, setFilter] = useState("");
  const rows = withStatus(status).filter(({ path }) =>
    path.toLowerCase().includes(filter.toLowerCase()),
  );
  const leaveOut = ({ path }: InputReport) => (
    <Button
      kind="quiet"
      aria-label={`Leave out ${path}`}
      onClick={() => repair((repairs) => repairs.left_out_inputs.push(path))}
    >
      Leave out
    </Button>
  );
  return (
    <>
      <div class="row">
        <Segmented
          label="Files to show"
          value={status}
          onChange={setStatus}
          options={STATUSES.map(([value, label]) => ({
            value,
            label: `${label} ${formatCount(withStatus(value).length)}`,
          }))}
        />
        <input
          type="search"
          class="grow"
          aria-label="Filter files"
          placeholder="Filter files"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </div>
      {rows.length === 0 ? (
        <Empty title="No such files" />
      ) : (
        <Table
          label="Files"
          rows={rows.slice(0, MOST_ROWS)}
          columns={[
            { title: "File", cell: ({ path }) => <span class="imports-name mono">{path}</span> },
            { title: "Format", cell: ({ format }) => format },
            {
              title: status === "read" ? "What it gave" : "Why",
              cell: ({ detail }) => <span class="imports-name muted">{detail}</span>,
            },
            ...(status === "skipped"
              ? []
              : [{ title: <span class="visually-hidden">Action</span>, cell: leaveOut }]),
          ]}
        />
      )}
      {rows.length > MOST_ROWS && (
        <p class="muted small">And {formatCount(rows.length - MOST_ROWS)} more; use the filter.</p>
      )}
    </>
  );
}
