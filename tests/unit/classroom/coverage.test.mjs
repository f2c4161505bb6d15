import assert from "node:assert/strict";
import { test } from "node:test";
import { execution, run } from "./support.mjs";

test("a test covers the statements that it runs, with or without braces and semicolons", () => {
  const program = [
    "function sign(n) {",
    "  if (n > 0)",
    "    return 1",
    "  else if (n < 0)",
    "    return -1",
    "  return 0",
    "}",
  ];
  assert.deepEqual(execution(program, "sign(5)").covered, [2, 3]);
  assert.deepEqual(execution(program, "sign(-5)").covered, [2, 4, 5]);
  assert.deepEqual(execution(program, "sign(0)").covered, [2, 4, 6]);
});

test("cases, arrow bodies, labels, classes and do-while conditions have lines", () => {
  const program = [
    "const twice = (n) =>",
    "  ({ n: 2 * n });",
    "class Box { get size() {",
    "  return 1; } }",
    "function f(n) {",
    "  outer: for (;;) { do {",
    "    switch (n++) {",
    "      case 0:",
    "        break;",
    "      case 1:",
    "        break outer;",
    "      case 2:",
    "    } } while (",
    "    true); }",
    "  return twice(n).n;",
    "}",
  ];
  const { covered, outcome } = execution(program, "assertEqual(f(0), 4)");
  assert.equal(outcome, "passed");
  assert.deepEqual(covered, [2, 6, 7, 8, 9, 10, 11, 14, 15]);
});

test("the outline lists unexecuted lines and named functions", () => {
  const program = "// note\nfunction f() {\n  return 1;\n}\nconst g = () => {\n  f();\n};";
  const { lines, functions } = run({ program, tests: "" });
  assert.deepEqual(lines, [3, 6]);
  assert.deepEqual(functions, [
    { name: "f", start: 2, end: 4 },
    { name: "g", start: 5, end: 7 },
  ]);
});

test("every test starts from fresh globals, and tests of one name stay apart", () => {
  const { tests } = run({
    program: "let calls = 0; function next() { return ++calls; }",
    tests: 'for (const _ of [1, 2]) test("first", () => assertEqual(next(), 1));',
  });
  assert.deepEqual(
    tests.map(({ name, outcome }) => [name, outcome]),
    [
      ["first", "passed"],
      ["first (2)", "passed"],
    ],
  );
});

test("assertions compare by value and say what differs", () => {
  const outcome = (call) => execution([], call);
  assert.equal(outcome("assertEqual({ a: [1], b: NaN }, { b: NaN, a: [1] })").outcome, "passed");
  assert.equal(outcome('assertEqual([1], ["1"])').message, 'expected ["1"], got [1]');
  assert.equal(outcome("assertEqual(new Set([1]), new Set([2]))").outcome, "failed");
  assert.equal(outcome("assertClose(0.1 + 0.2, 0.3)").outcome, "passed");
  assert.equal(outcome("assertClose(NaN, 0)").outcome, "failed");
});

test("a test that returns false, or a promise, does not pass", () => {
  assert.equal(execution([], "1 === 2").outcome, "failed");
  assert.match(execution([], "(async () => assert(false))()").message, /async/);
});
