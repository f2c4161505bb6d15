import assert from "node:assert/strict";
import { test } from "node:test";
import { execution, newEngine, problemOf, run } from "./support.mjs";

const TESTS = 'test("bad", () => f(0)); test("good", () => f(1));';

/** The problem that f(0) has. The test after it must still pass. */
function problemIn(lines, engine) {
  const { tests, problems } = run({ program: lines.join("\n"), tests: TESTS }, engine);
  assert.deepEqual(
    tests.map(({ outcome }) => outcome),
    ["failed", "passed"],
  );
  return problems[0];
}

const place = ({ kind, file, line }) => `${kind} ${file}:${line}`;

test("a syntax error names its file and line", () => {
  assert.equal(place(problemOf({ program: "\nlet a = ;", tests: "" })), "syntax program.js:2");
  assert.equal(place(problemOf({ program: "", tests: "\n\ntest(" })), "syntax tests.js:3");
  assert.equal(place(problemOf({ program: "\nwith (Math) {}", tests: "" })), "syntax program.js:2");
  assert.equal(place(problemOf({ program: "\nlet $$ = 1;", tests: "" })), "syntax program.js:2");
});

test("an exception is placed where it happens, even after a call returns", () => {
  const program = [
    "function g(n) {",
    "  return n ? {} : null;",
    "}",
    "function f(n) {",
    "  return g(n).size;",
    "}",
  ];
  assert.equal(place(problemIn(program)), "exception program.js:5");
  const thrower = ["function f(n) {", '  if (!n) throw "no";', "}"];
  assert.equal(place(problemIn(thrower)), "exception program.js:2");
});

test("an endless loop is blamed, and not the loops around or inside it", () => {
  const program = [
    "function f(n) {",
    "  for (const _ of [1, 2]) {",
    "    while (n === 0) {",
    "      for (let i = 0; i < 5; i++) {}",
    "    }",
    "  }",
    "}",
  ];
  assert.equal(place(problemIn(program)), "limit program.js:3");
});

test("catching the stop does not make an endless loop pass", () => {
  const program = ["function f(n) {", "  try { if (!n) for (;;); } catch {}", "}"];
  assert.equal(place(problemIn(program)), "limit program.js:2");
});

test("endless loops at the top level and in the tests end too", () => {
  assert.equal(place(problemOf({ program: "\nfor (;;);", tests: "" })), "limit program.js:2");
  assert.equal(place(problemOf({ program: "", tests: "\ndo ; while (1)" })), "limit tests.js:2");
});

test("endless recursion is reported, and recursion 300 deep works", () => {
  const program = ["function f(n) {", "  return n > 0 ? n : f(n - 1) + 1;", "}"];
  assert.equal(place(problemIn(program)), "limit program.js:2");
  const sum = ["const sum = (n) => (n === 0 ? 0 : n + sum(n - 1));"];
  assert.equal(execution(sum, "assertEqual(sum(300), 45150)").outcome, "passed");
});

test("memory is limited", async () => {
  const program = [
    "function f(n) {",
    "  const kept = [];",
    "  while (!n) kept.push(new Float64Array(100000));",
    "}",
  ];
  const problem = problemIn(program, await newEngine());
  assert.equal(place(problem), "limit program.js:3");
  assert.match(problem.message, /memory/);
});

test("a stall that counts no steps is stopped by the clock", () => {
  const program = 'function f() {\n  return /^(a+)+$/.test("a".repeat(60) + "b");\n}';
  assert.equal(place(problemOf({ program, tests: TESTS })), "limit program.js:2");
});

test("the sandbox has none of the host's globals", () => {
  const names = "fetch,XMLHttpRequest,WebSocket,indexedDB,localStorage,postMessage,self,process";
  const call = `assertEqual("${names}".split(",").filter((name) => name in globalThis), [])`;
  assert.equal(execution([], call).outcome, "passed");
});

test("printing is kept, up to a limit", () => {
  const tests = 'test("t", () => { for (let i = 0; i < 500; i++) console.log("i", [i]); });';
  const { printed } = run({ program: "", tests, slices: "all" });
  assert.deepEqual([printed.length, printed[1]], [100, "i [1]"]);
});
