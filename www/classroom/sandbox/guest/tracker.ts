// Computes dynamic slices forwards, while a program that instrument/slicing.ts rewrote is running.
import { RESULT } from "../protocol";
import { Heap, type Slice } from "./heap";

type Fields = Record<PropertyKey, unknown>;
type Callable = (...values: unknown[]) => unknown;

interface Operand<T = unknown> {
  value: T;
  slice: Slice;
}

/** The caller's state, and what it passed. */
interface Frame {
  line: Slice;
  control: Slice;
  current: Slice;
  operands?: Operand[];
}

const methodsOf = (owner: object, names: string) =>
  names.split(" ").map((n) => (owner as Fields)[n]);

/** Built-ins that change their receiver. */
const MUTATORS = new Set([
  ...methodsOf(Array.prototype, "pop shift unshift splice sort reverse fill copyWithin"),
  ...methodsOf(Int32Array.prototype, "set sort reverse fill copyWithin"),
  ...methodsOf(Map.prototype, "set delete clear"),
  ...methodsOf(Set.prototype, "add delete clear"),
]);

/** Built-ins that change their first argument. */
const ASSIGNERS = new Set(methodsOf(Object, "assign defineProperty defineProperties"));

const bits: Slice[] = [];
const bitOf = (line: number) => (bits[line] ??= 1n << BigInt(line));

const trackedFunctions = new WeakMap<Callable, boolean>();

function isTracked(callee: Callable): boolean {
  let tracked = trackedFunctions.get(callee);
  if (tracked === undefined) {
    tracked = String(callee).includes("$$.enter(");
    trackedFunctions.set(callee, tracked);
  }
  return tracked;
}

export function createTracker() {
  const heap = new Heap();
  /** The line of the running statement. */
  let line: Slice = 0n;
  /** Why that statement runs at all. */
  let control: Slice = 0n;
  /** What the statement has depended on so far. */
  let current: Slice = 0n;
  /** Set between a direct call and the callee's entry. */
  let passed: Operand[] | undefined;
  let returned: unknown;
  let depth = 1;
  let untracked: string | undefined;
  const lastSlice = Object.create(null) as Record<string, Slice>;
  const lastValue = Object.create(null) as Fields;
  const result = { slice: 0n, values: [] as unknown[] };

  function whole<T>(value: T): T {
    if (typeof value === "object") current |= heap.whole(value);
    return value;
  }

  function get(object: Fields, key: PropertyKey): unknown {
    if (typeof object === "object") current |= heap.field(object, key);
    return object[key];
  }

  /** What a built-in returns or changes depends on all that it was given. */
  function callBuiltIn(callee: Callable, self: unknown, operands: Operand[], run: () => unknown) {
    if (callee === Array.prototype.push && Array.isArray(self)) {
      const existence = current | heap.field(self, "length");
      operands.forEach(({ slice }, i) =>
        heap.setField(self, self.length + i, existence | slice, existence),
      );
      current = existence;
      return run();
    }
    whole(self);
    for (const { value, slice } of operands) {
      current |= slice;
      whole(value);
    }
    const value = run();
    if (MUTATORS.has(callee)) heap.changeEverywhere(self, current);
    if (ASSIGNERS.has(callee)) heap.changeEverywhere(operands[0]?.value, current);
    return value;
  }

  function* items(collection: Iterable<unknown>) {
    const header = line;
    const isArray = Array.isArray(collection);
    const origin = current | (isArray ? 0n : heap.whole(collection));
    let index = 0;
    const turn = () => (control |= header | origin | heap.field(collection, "length"));
    for (const item of collection) {
      line = header;
      current = turn() | (isArray ? heap.field(collection, index++) : 0n);
      yield item;
    }
    turn();
  }

  const hooks = {
    at(number: number) {
      line = bitOf(number);
      current = line | control;
    },
    read<T>(value: T, slice?: Slice) {
      if (slice) current |= slice;
      return value;
    },
    write(name: string, value: unknown) {
      lastValue[name] = value;
      return (lastSlice[name] = current);
    },
    first: <T>(value: T) => value,
    whole,
    get,
    place: (object: Fields, key: PropertyKey) => ({
      get value() {
        return get(object, key);
      },
      set value(value) {
        heap.setField(object, key, current);
        object[key] = value;
      },
    }),
    remove(object: Fields, key: PropertyKey) {
      heap.setField(object, key, current);
      return delete object[key];
    },

    control: () => control,
    branch<T>(value: T) {
      control = current;
      return value;
    },
    rejoin<T>(before: Slice, value?: T) {
      control = before;
      return value;
    },
    items,
    keys(object: object) {
      const keys = [];
      for (const key in whole(object)) keys.push(key);
      return items(keys);
    },

    // `open` and `operand` bracket an argument, to learn its slice apart from the statement's.
    open() {
      const outer = current;
      current = line | control;
      return outer;
    },
    operand(outer: Slice, value: unknown): Operand {
      const slice = current;
      current = outer;
      return { value, slice };
    },
    spread: ({ value, slice }: Operand<Iterable<unknown>>) =>
      Array.from(value, (item) => ({ value: item, slice })),
    method: (object: Fields, key: PropertyKey) => [get(object, key), object],
    call(target: Operand<[Callable, unknown?]>, operands: Operand[], constructs: boolean) {
      const [callee, self] = target.value;
      const values = operands.map(({ value }) => value);
      const run = (): unknown =>
        constructs ? Reflect.construct(callee, values) : callee.apply(self, values);
      const outer = current;
      current = target.slice;
      if (isTracked(callee)) passed = operands;
      const value = hooks.passed(passed ? run() : callBuiltIn(callee, self, operands, run));
      current |= outer;
      return value;
    },
    pass(operands: Operand[]) {
      passed = operands;
      return operands.map(({ value }) => value);
    },
    /** A class with no constructor of its own hands its arguments to a built-in one. */
    passed<T>(value: T) {
      for (const { slice } of passed ?? []) current |= slice;
      passed = undefined;
      return value;
    },
    unlessMissing<T>(value: T, isCallee: boolean, rest: (value: T) => unknown) {
      const tested = isCallee ? (value as unknown[])[0] : value;
      return tested === undefined || tested === null ? undefined : rest(value);
    },

    // A field's first value and a `finally` block interrupt another statement.
    pause: () => ({ line, current, passed, returned }),
    resume(state: { line: Slice; current: Slice; passed?: Operand[]; returned: unknown }) {
      ({ line, current, passed, returned } = state);
    },
    field(object: object, key: PropertyKey, initial: () => unknown) {
      const [state, isFromTest] = [hooks.pause(), depth === 0];
      if (isFromTest) control = 0n;
      passed = undefined;
      const value = initial();
      heap.setField(object, key, current);
      if (isFromTest) result.values.push(object);
      hooks.resume(state);
      return value;
    },
    /** A handler runs because of all that led to the throw. */
    caught() {
      control |= current;
      passed = undefined;
    },

    enter(values: unknown[]): Frame {
      if (depth++ === 0) {
        control = current = 0n;
        result.values.push(values);
      }
      const frame = { line, control, current, operands: passed };
      passed = undefined;
      control = current;
      return frame;
    },
    parameter({ operands = [] }: Frame, index: number, isRest: boolean) {
      current = control;
      for (const { slice } of operands.slice(index, isRest ? undefined : index + 1)) {
        current |= slice;
      }
    },
    returns<T>(value: T) {
      returned = value;
      return value;
    },
    fallOff(constructed?: unknown) {
      returned = constructed;
      current = control;
    },
    leave(frame: Frame) {
      current |= frame.current;
      ({ line, control } = frame);
      if (--depth > 0) return;
      result.slice |= current;
      result.values.push(returned);
    },

    beyond(reason: string): never {
      untracked ??= reason;
      throw new Error(reason);
    },
  };

  return {
    hooks,
    /** Call when the program's top level has run: later calls come from the test. */
    startTest: () => void (depth = 0),
    untracked: () => untracked,

    /** The slice of the result and, if asked, of the last value of each variable. */
    slices(covered: number[], everyVariable: boolean): Record<string, number[]> {
      const linesOf = (slice: Slice, value: unknown) => {
        const all = slice | heap.whole(value);
        return covered.filter((number) => all & bitOf(number));
      };
      const variables = everyVariable ? Object.entries(lastSlice) : [];
      return Object.fromEntries([
        ...variables.map(([name, slice]) => [name, linesOf(slice, lastValue[name])] as const),
        [RESULT, linesOf(result.slice, result.values)],
      ]);
    },
  };
}
