import type { ComponentChildren } from "preact";
import type { InspectedLine, InspectedTrial, Inspection } from "../../generated/suspectra.js";
import { formatScore, heatColor, OutcomeMark } from "../../ui";

interface SpectrumTableProps {
  inspection: Inspection;
  /** The program's text. Without it, the rows are only numbered. */
  program?: string;
  /** Leaves out the counts, scores and ranks, for a prediction. */
  unscored?: boolean;
  /** Lines to point out as faulty. */
  faults?: number[];
  selected?: number;
  onSelect?: (line: number) => void;
  /** Replace what is drawn, to make the table interactive. */
  code?: (line: number, text: string) => ComponentChildren;
  outcome?: (trial: InspectedTrial, column: number) => ComponentChildren;
  cell?: (line: number, column: number, dot: ComponentChildren) => ComponentChildren;
}

/** Every column calls the same function, so its name says nothing. */
const heading = (name: string) => name.replace(/^[\w$]+\((.*)\)(: .*)?$/, "$1$2");

/** Lines down, tests across: the table that a ranking is computed from. */
export function SpectrumTable(props: SpectrumTableProps) {
  const { inspection, program, unscored, outcome } = props;
  const { trials, lines, ranked } = inspection;
  const rows = new Map(lines.map((row) => [row.line, row]));
  const texts = program?.trimEnd().split("\n") ?? lines.map(() => "");
  const unit = inspection.groups ? ["violated", "satisfied"] : ["failing", "passing"];
  return (
    <div class="classroom-spectrum" role="group" aria-label="Spectrum" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col" class="code">
              Line
            </th>
            {trials.map((trial, column) => (
              <th scope="col" class={`trial ${trial.outcome}`}>
                <span class="name" title={trial.name}>
                  {heading(trial.name)}
                </span>
                {outcome?.(trial, column) ?? <OutcomeMark outcome={trial.outcome} />}
              </th>
            ))}
            {!unscored && (
              <>
                <th scope="col" class="numeric">
                  <abbr title={`How many ${unit[0]} ones run the line`}>ef</abbr>
                </th>
                <th scope="col" class="numeric">
                  <abbr title={`How many ${unit[1]} ones run the line`}>ep</abbr>
                </th>
                <th scope="col" class="numeric">
                  Score
                </th>
                <th scope="col" class="numeric">
                  Rank
                </th>
              </>
            )}
          </tr>
        </thead>
        <tbody>
          {texts.map((text, index) => {
            const row = rows.get(index + 1);
            if (row) return <Row {...props} row={row} text={text} ranked={ranked} />;
            // Closing braces would only push the table off a laptop's screen.
            if (!/\w/.test(text)) return null;
            return (
              <tr class="idle">
                <th scope="row" class="code" colSpan={1 + trials.length + (unscored ? 0 : 4)}>
                  <span class="number">{index + 1}</span>
                  {props.code?.(index + 1, text) ?? <code>{text}</code>}
                </th>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function Row(props: SpectrumTableProps & { row: InspectedLine; text: string; ranked: boolean }) {
  const { inspection, row, text, ranked, unscored, faults, selected, onSelect, code, cell } = props;
  const { line } = row;
  const isTied = inspection.lines.some((other) => other !== row && other.rank === row.rank);
  const label = (
    <>
      <span class="number">{line}</span>
      {code?.(line, text) ?? <code>{text}</code>}
      {faults?.includes(line) && <span class="badge fault">fault</span>}
    </>
  );
  return (
    <tr class={selected === line ? "selected" : undefined} data-line={line}>
      <th scope="row" class="code">
        {onSelect ? (
          <button type="button" aria-pressed={selected === line} onClick={() => onSelect(line)}>
            {label}
          </button>
        ) : (
          label
        )}
      </th>
      {inspection.trials.map(({ outcome, lines }, column) => {
        const dot = lines.includes(line) && <span class="dot" role="img" aria-label="runs" />;
        return <td class={`trial ${outcome}`}>{cell ? cell(line, column, dot) : dot}</td>;
      })}
      {!unscored && (
        <>
          <td class="numeric">{row.ef}</td>
          <td class="numeric">{row.ep}</td>
          <td class="numeric score" style={{ "--heat": heatColor(row.heat) }}>
            {ranked ? formatScore(row.score) : "–"}
          </td>
          <td class={ranked && row.rank === 1 ? "numeric first" : "numeric"}>
            {ranked ? `${isTied ? "=" : ""}${row.rank}` : "–"}
          </td>
        </>
      )}
    </tr>
  );
}

/** The arithmetic behind one line's score. */
export function Working({ inspection, line }: { inspection: Inspection; line: number }) {
  const row = inspection.lines.find((other) => other.line === line);
  if (!row?.working) return null;
  return (
    <p class="classroom-working" aria-live="polite">
      <span class="muted">Line {line}:</span> <code>{inspection.expression}</code> ={" "}
      <code>{row.working}</code> = <strong>{formatScore(row.score)}</strong>
    </p>
  );
}
