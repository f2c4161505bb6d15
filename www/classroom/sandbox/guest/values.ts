// Showing, comparing and copying the values that students' code makes. QuickJS has no
// `structuredClone` and no inspector.

/** A value as source text. Equal values, and only those, look the same. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${showAll(value)}]`;
  if (value instanceof Map) return `Map {${[...value].map(show).sort().join(", ")}}`;
  if (value instanceof Set) return `Set {${[...value].map(show).sort().join(", ")}}`;
  if (value instanceof Date) return `Date(${value.getTime()})`;
  if (value instanceof RegExp || value instanceof Error) return String(value);
  const fields = Object.entries(value).map(
    ([key, field]) => `${/^\w+$/.test(key) ? key : show(key)}: ${show(field)}`,
  );
  return `{${fields.sort().join(", ")}}`;
}

export const showAll = (values: unknown[]): string => Array.from(values, show).join(", ");

export const same = (a: unknown, b: unknown): boolean => a === b || show(a) === show(b);

/** A deep copy of plain data, so that a program that changes its input spoils no other run. */
export function copy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copy) as T;
  if (value instanceof Map) return new Map(copy([...value])) as T;
  if (value instanceof Set) return new Set(copy([...value])) as T;
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(copy(Object.entries(value))) as T;
}

export const shorten = (text: string): string =>
  text.length > 300 ? `${text.slice(0, 300).toWellFormed()}…` : text.toWellFormed();
