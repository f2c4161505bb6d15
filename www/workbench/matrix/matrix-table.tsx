import { useState } from "preact/hooks";
import { useQuery, useStore } from "../../app/context";
import type { MatrixOptions, MatrixShape } from "../../generated/suspectra.js";
import { Button, formatCount, OutcomeMark } from "../../ui";
import { PlaceLink } from "../place";
import { selectTrial } from "../trial";
import { fetchTile } from "./tile";

const ROWS = 25;
const COLUMNS = 12;

/** The matrix as text, a page at a time. */
export function MatrixTable({ options, shape }: { options: MatrixOptions; shape: MatrixShape }) {
  const store = useStore();
  const [row, setRow] = useState(0);
  const [column, setColumn] = useState(0);
  const { data: tile } = useQuery(
    (session) => fetchTile(session, options, { row, rows: ROWS, column, columns: COLUMNS }, true),
    [JSON.stringify(options), row, column],
  );
  if (!tile) return null;
  const times = (folded: number) => folded > 1 && <span class="badge">×{formatCount(folded)}</span>;
  return (
    <>
      <div class="matrix-scroller">
        <table class="table matrix-table" aria-label="Which tests run which lines">
          <thead>
            <tr>
              <th scope="col">Line</th>
              {tile.tests.map(({ id, name, outcome, folded }) => (
                <th scope="col">
                  <OutcomeMark outcome={outcome} />{" "}
                  <button type="button" class="link" onClick={() => selectTrial(store, id)}>
                    {name}
                  </button>{" "}
                  {times(folded)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tile.lines.map(({ place, folded }, down) => (
              <tr>
                <th scope="row">
                  {place && <PlaceLink place={place} />} {times(folded)}
                </th>
                {tile.tests.map((_, across) => (
                  <td>{tile.cells[down * tile.tests.length + across] ? "runs" : ""}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="matrix-status row">
        <Pager what="lines" at={row} step={ROWS} total={shape.rows} onChange={setRow} />
        <Pager what="tests" at={column} step={COLUMNS} total={shape.columns} onChange={setColumn} />
      </div>
    </>
  );
}

interface PagerProps {
  what: string;
  at: number;
  step: number;
  total: number;
  onChange: (at: number) => void;
}

function Pager({ what, at, step, total, onChange }: PagerProps) {
  return (
    <>
      <Button disabled={at === 0} onClick={() => onChange(at - step)}>
        Previous {what}
      </Button>
      <Button disabled={at + step >= total} onClick={() => onChange(at + step)}>
        Next {what}
      </Button>
    </>
  );
}
