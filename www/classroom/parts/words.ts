const conjunction = new Intl.ListFormat("en-GB");

/** "line 3", "lines 3, 4 and 9" */
export const nameLines = (lines: number[]): string =>
  `${lines.length === 1 ? "line" : "lines"} ${conjunction.format(lines.map(String))}`;

export const listOf = (items: string[]): string => conjunction.format(items);

/** "3.5", "4" */
export const brief = (value: number): string => String(Number(value.toFixed(1)));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
