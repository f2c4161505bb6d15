import { Download } from "lucide-preact";
import { engine } from "../engine/engine";
import type { Cell, Plot, Report, Table as Figures } from "../generated/suspectra.js";
import { attempt, Button, download, Notice, plural, Table } from "../ui";
import "./study.css";

/** Any study's findings, plots and tables. */
export function ReportView({ report }: { report: Report }) {
  const { title, cases, findings, plots, tables, left_out: leftOut } = report;
  return (
    <section class="stack study-report" aria-label="Report">
      <h2>
        {title}: {plural(cases, "case")}
      </h2>
      {cases === 0 && (
        <Notice tone="error">There is no case to judge. A case needs its known faults.</Notice>
      )}
      {leftOut.length > 0 && (
        <Notice tone="warning" title={`${plural(leftOut.length, "case")} left out`}>
          <ul class="study-left-out" tabIndex={0}>
            {leftOut.map((it) => (
              <li>
                <code>{it.case}</code>: {it.reason}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <ul class="study-findings">
        {findings.map((finding) => (
          <li>{finding}</li>
        ))}
      </ul>
      <div class="study-plots">{plots.map(PlotCard)}</div>
      {tables.map(TableCard)}
    </section>
  );
}

function PlotCard({ id, title, svg }: Plot) {
  return (
    <figure class="card study-plot">
      <img alt={title} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />
      <Button
        kind="quiet"
        icon={Download}
        aria-label={`Save as SVG: ${title}`}
        onClick={() => download(`${id}.svg`, svg, "image/svg+xml")}
      >
        SVG
      </Button>
    </figure>
  );
}

function TableCard(table: Figures) {
  const { id, title, note, rows, is_details: isDetails } = table;
  const save = async () => download(`${id}.csv`, await engine.core.tableCsv(table), "text/csv");
  const columns = table.columns.map((column, index) => ({
    title: column,
    cell: (row: Cell[]) => row[index]?.text,
    numeric: rows.some((row) => row[index]?.value !== undefined),
  }));
  return (
    <section class="card stack">
      <div class="row">
        <h3 class="grow">{title}</h3>
        {isDetails && <span class="muted small">{plural(rows.length, "row")}</span>}
        <Button
          kind="quiet"
          icon={Download}
          aria-label={`Save as CSV: ${title}`}
          onClick={() => attempt(save)}
        >
          CSV
        </Button>
      </div>
      {!isDetails && <Table label={title} columns={columns} rows={rows} />}
      {note && <p class="muted small">{note}</p>}
    </section>
  );
}
