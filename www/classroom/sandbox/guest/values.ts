// Showing, comparing and copying the values that students' code makes. QuickJS has no
// `structuredClone` and no inspector.

/** A value as source text. Values that look the same count as equal. */
export function show(value: unknown, outer: unknown[] = []): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (outer.includes(value)) return `(cycle ${outer.indexOf(value)})`;
  const path = [...outer, value];
  const inner = (part: unknown) => show(part, path);
  if (Array.isArray(value)) return `[${value.map(inner).join(", ")}]`;
  if (value instanceof Map) return `Map {${[...value].map(inner).sort().join(", ")}}`;
  if (value instanceof Set) return `Set {${[...value].map(inner).sort().join(", ")}}`;
  if (value instanceof Date) return `Date(${value.getTime()})`;
  if (value instanceof RegExp || value instanceof Error) return String(value);
  const fields = Object.entries(value).map(
    ([key, field]) => `${/^\w+$/.test(key) ? key : show(key)}: ${inner(field)}`,
  );
  return `{${fields.sort().join(", ")}}`;
}

export const showAll = (values: unknown[]): string => show(values).slice(1, -1);

export const same = (a: unknown, b: unknown): boolean => a === b || show(a) === show(b);

/** A deep copy of plain data, so that a program that changes its input spoils no other run. */
export function copy<T>(value: T, copies = new Map<unknown, unknown>()): T {
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value) as T;
  const inner = (part: unknown) => (typeof part === "object" ? copy(part, copies) : part);
  if (value instanceof Map) return new Map([...value].map(([k, v]) => [inner(k), inner(v)])) as T;
  if (value instanceof Set) return new Set([...value].map(inner)) as T;
  const isArray = Array.isArray(value);
  if (!isArray && Object.getPrototypeOf(value) !== Object.prototype) return value;
  const twin = (isArray ? value.slice() : { ...value }) as Record<string, unknown>;
  copies.set(value, twin);
  for (const key in twin) twin[key] = inner(twin[key]);
  return twin as T;
}

export const shorten = (text: string): string =>
  text.length > 300 ? `${text.slice(0, 300).toWellFormed()}…` : text.toWellFormed();
