import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLES, execution, mutantsOf, repaired, run } from "./support.mjs";

/** Lines that end in `//*` are the expected slice of the result. */
function assertSlice(source, call) {
  const lines = source.split("\n");
  const { slices, fallback, outcome, message } = execution(lines, call, "all");
  assert.equal(outcome, "passed", message);
  assert.equal(fallback, undefined);
  const marked = lines.flatMap((line, index) => (line.endsWith("//*") ? [index + 1] : []));
  assert.deepEqual(slices.result, marked);
  return slices;
}

test("data dependence skips overwritten and unrelated values", () => {
  const slices = assertSlice(
    `function f(n) {
      let a = 1;
      const b = 2;
      a = n; //*
      a += 1; //*
      const c = b * 2;
      return a; //*
    }`,
    "f(3)",
  );
  assert.deepEqual(slices.c, [3, 6]);
});

test("control dependence ends where the branches join", () => {
  assertSlice(
    `function f(n) {
      const big = n > 2; //*
      let a = 0, b = 0;
      if (big) { //*
        a = 1; //*
      }
      if (n > 0) {
        b = 1;
      }
      return a; //*
    }`,
    "f(3)",
  );
});

test("a return that was not taken controls what follows", () => {
  assertSlice(
    `function f(n) {
      const limit = 0; //*
      if (n < limit) { //*
        return 0;
      }
      return 1; //*
    }`,
    "f(3)",
  );
});

test("continue controls only the rest of its turn", () => {
  assertSlice(
    `function f(items) {
      let last = 0, count = 0;
      for (const item of items) { //*
        last = item; //*
        if (item < 0) {
          continue;
        }
        count++;
      }
      return last; //*
    }`,
    "f([-1, 2, 3])",
  );
});

test("break controls later turns, and nothing after the loop", () => {
  assertSlice(
    `function f() {
      let last;
      for (let i = 0; i < 3; i++) { //*
        last = i; //*
        if (i === 1) //*
          break;
      }
      while (true)
        break;
      return last; //*
    }`,
    "f()",
  );
});

test("array elements and fields are followed one by one, through aliases", () => {
  assertSlice(
    `function f() {
      const list = []; //*
      const alias = list; //*
      alias[0] = 5; //*
      alias[1] = 6;
      const box = {}; //*
      box.kept = list[0]; //*
      box.other = list[1];
      return box.kept; //*
    }`,
    "assertEqual(f(), 5)",
  );
});

test("an argument that the callee ignores is left out", () => {
  assertSlice(
    `function pick(a, b) {
      return a; //*
    }
    function f() {
      const used = 1; //*
      const unused = 2;
      return pick(used, unused); //*
    }`,
    "f()",
  );
});

test("closures and recursive calls each have their own variables", () => {
  assertSlice(
    `function counter(start) {
      return () => //*
        ++start; //*
    }
    function f() {
      const a = counter(0); //*
      const b = counter(10);
      a(); //*
      b();
      return a(); //*
    }`,
    "assertEqual(f(), 2)",
  );
});

test("built-ins, their callbacks, swaps and collections carry dependences", () => {
  assertSlice(
    `function f({ size = 2 }, ...more) {
      const list = [3, 1]; //*
      list.push(size, ...more); //*
      [list[0], list[1]] = [list[1], list[0]]; //*
      const direction = -1; //*
      const unused = list.length;
      list.sort((p, q) => direction * (p - q)); //*
      const seen = new Map(); //*
      seen.set("all", \`\${list}\`); //*
      switch (size) { //*
        case 1: //*
          return "";
        default:
          return seen.get("all"); //*
      }
    }`,
    'assertEqual(f({}, 7), "7,3,2,1")',
  );
});

test("changes to an argument are part of the result", () => {
  assertSlice(
    `function f(list) {
      const unused = 1;
      list[0] = 2; //*
    }`,
    "f([1])",
  );
});

test("only the tests that reach untracked syntax fall back", () => {
  const program = "function f(n) {\n  if (n) return 1;\n  done: return 2;\n}";
  const tests = 'test("a", () => f(1)); test("b", () => assertEqual(f(0), 2));';
  const [tracked, fallen] = run({ program, tests, slices: "all" }).tests;
  assert.deepEqual(tracked.slices.result, [2]);
  assert.deepEqual(
    [fallen.outcome, fallen.slices, fallen.fallback],
    ["passed", undefined, "line 3 uses a label"],
  );
});

test("a mutation that changes the result is in its slice", () => {
  // In straight-line code nothing is omitted, so the mutated line itself must be there.
  const program = `function f(a, b) {
    const p = a * 3;
    const q = [b + 1, a - b];
    const r = p + q[1];
    const s = q[0] * 2;
    return r * r + 5;
  }`;
  const tests = 'test("t", () => assertEqual(f(7, 4), 581));';
  let failures = 0;
  for (const mutant of mutantsOf(program, 100, 1)) {
    const [{ outcome, slices }] = run({ program: mutant.program, tests, slices: "result" }).tests;
    assert.ok(!slices.result.includes(5));
    if (outcome === "passed") continue;
    failures++;
    assert.ok(slices.result.includes(mutant.line), mutant.program);
  }
  assert.ok(failures > 20);
});

for (const [name, example] of Object.entries(EXAMPLES)) {
  test(`${name} is tracked throughout`, () => {
    const { tests } = run({ ...example, program: repaired(example), slices: "result" });
    for (const { fallback, slices } of tests) {
      assert.equal(fallback, undefined);
      assert.ok(slices.result.length > 0);
    }
  });
}
