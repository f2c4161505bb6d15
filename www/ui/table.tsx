import type { ComponentChildren } from "preact";

export interface Column<Row> {
  title: ComponentChildren;
  cell: (row: Row, index: number) => ComponentChildren;
  numeric?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}

/** A short table. Thousands of rows belong in a `VirtualList`. */
export function Table<Row>({ label, columns, rows }: TableProps<Row>) {
  const alignment = (column: Column<Row>) => (column.numeric ? "numeric" : undefined);
  return (
    <div class="table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table class="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col" class={alignment(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr>
              {columns.map((column) => (
                <td class={alignment(column)}>{column.cell(row, index)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
