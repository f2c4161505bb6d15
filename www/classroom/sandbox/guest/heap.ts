// The slices of values that live inside objects. A slice is a set of lines, one bit a line.

export type Slice = bigint;
type Fields = Record<PropertyKey, unknown>;

interface Shadow {
  fields: Record<PropertyKey, Slice | undefined>;
  /** What decided which fields exist, and so an array's length. */
  shape: Slice;
  /** Changes by built-ins, which may have touched any field. */
  everywhere: Slice;
}

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** Private fields too, and without running a getter. */
const storedIn = (object: Fields): unknown[] =>
  Array.isArray(object)
    ? object
    : Reflect.ownKeys(object).map(
        (key): unknown => Object.getOwnPropertyDescriptor(object, key)?.value,
      );

export class Heap {
  private readonly shadows = new Map<unknown, Shadow>();

  private shadowOf(object: unknown): Shadow {
    let shadow = this.shadows.get(object);
    if (!shadow) {
      shadow = { fields: Object.create(null) as Shadow["fields"], shape: 0n, everywhere: 0n };
      this.shadows.set(object, shadow);
    }
    return shadow;
  }

  field(object: unknown, key: PropertyKey): Slice {
    const shadow = this.shadows.get(object);
    if (!shadow) return 0n;
    const isLength = key === "length" && Array.isArray(object);
    return shadow.everywhere | (isLength ? shadow.shape : (shadow.fields[key] ?? 0n));
  }

  /** Call before the field is set. `existence` is why it is there, and `slice` why it has its value. */
  setField(object: object, key: PropertyKey, slice: Slice, existence = slice): void {
    const shadow = this.shadowOf(object);
    if (key === "length" && Array.isArray(object)) shadow.everywhere |= slice;
    if (!(key in object)) shadow.shape |= existence;
    shadow.fields[key] = slice;
  }

  changeEverywhere(object: unknown, slice: Slice): void {
    if (isObject(object)) this.shadowOf(object).everywhere |= slice;
  }

  /** The slice of everything that can be reached from `value`. */
  whole(value: unknown, seen?: Set<unknown>): Slice {
    if (!isObject(value) || seen?.has(value)) return 0n;
    seen = (seen ?? new Set()).add(value);
    const shadow = this.shadows.get(value);
    let slice = shadow ? shadow.shape | shadow.everywhere : 0n;
    for (const key of Reflect.ownKeys(shadow?.fields ?? {})) slice |= shadow?.fields[key] ?? 0n;
    const isCollection = value instanceof Map || value instanceof Set;
    for (const inner of isCollection ? value.values() : storedIn(value)) {
      if (typeof inner === "object") slice |= this.whole(inner, seen);
    }
    return slice;
  }
}
