// Showing, comparing and copying the values that students' code makes. QuickJS has no inspector.

type Fields = Record<PropertyKey, unknown>;

/** Empty for plain objects and for the built-in kinds that `show` knows. */
function className(value: object): string {
  const { constructor } = (Object.getPrototypeOf(value) ?? {}) as { constructor?: unknown };
  const isPlain = [Object, Array, Map, Set, Date, RegExp].some((kind) => kind === constructor);
  return typeof constructor === "function" && !isPlain ? `${constructor.name} ` : "";
}

/** Private fields are among them, as symbols. See instrument/private-names.ts. */
function fieldsOf(value: object, inner: (part: unknown) => string): string[] {
  const keys = Reflect.ownKeys(value).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
  const name = (key: string | symbol) =>
    typeof key === "symbol" ? key.description : /^\w+$/.test(key) ? key : show(key);
  return keys.map((key) => `${name(key)}: ${inner((value as Fields)[key])}`).sort();
}

/** A value as source text. Values that look the same count as equal. */
export function show(value: unknown, outer: unknown[] = []): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (outer.includes(value)) return `(cycle ${outer.indexOf(value)})`;
  const [path, kind] = [[...outer, value], className(value)];
  const inner = (part: unknown) => show(part, path);
  const sorted = (items: Iterable<unknown>) => Array.from(items, inner).sort().join(", ");
  if (Array.isArray(value)) return `${kind}[${value.map(inner).join(", ")}]`;
  const fields = fieldsOf(value, inner);
  const own = fields.length > 0 ? ` {${fields.join(", ")}}` : "";
  if (value instanceof Map) return `${kind}Map {${sorted(value)}}${own}`;
  if (value instanceof Set) return `${kind}Set {${sorted(value)}}${own}`;
  if (value instanceof Date) return `${kind}Date(${value.getTime()})`;
  if (value instanceof RegExp) return String(value);
  if (value instanceof Error) return `${kind}(${JSON.stringify(value.message)})${own}`;
  return `${kind}{${fields.join(", ")}}`;
}

export const same = (a: unknown, b: unknown): boolean => a === b || show(a) === show(b);

/** An object of the same built-in kind, without its fields or items. */
function blank(value: object): object {
  if (Array.isArray(value)) return new Array<unknown>(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  return value instanceof Error ? new Error(value.message) : {};
}

/**
 * A deep copy, so that a program that changes its input spoils no other run. `prototypeOf` gives
 * each copy its class. Without one, the copy is plain data, as from `structuredClone`.
 */
export function copy<T>(original: T, prototypeOf?: (value: object) => object | null): T {
  const copies = new Map<object, unknown>();
  const inner = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (ArrayBuffer.isView(value) && !(value instanceof DataView))
      return (value as Uint8Array).slice();
    const twin = blank(value);
    copies.set(value, twin);
    if (value instanceof Map)
      for (const [key, item] of value) (twin as typeof value).set(inner(key), inner(item));
    if (value instanceof Set) for (const item of value) (twin as typeof value).add(inner(item));
    const symbols = prototypeOf ? Object.getOwnPropertySymbols(value) : [];
    for (const key of [...Object.keys(value), ...symbols])
      (twin as Fields)[key] = inner((value as Fields)[key]);
    return prototypeOf ? Object.setPrototypeOf(twin, prototypeOf(value)) : twin;
  };
  return inner(original) as T;
}
