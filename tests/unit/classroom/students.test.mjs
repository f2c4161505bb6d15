// Students' own code, held against Node itself.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { runInThisContext } from "node:vm";
import { execution, mutantsOf, run } from "./support.mjs";

const STUDENTS = new URL("../../fixtures/students/", import.meta.url);

const inspector = new Session();
inspector.connect();
await inspector.post("Debugger.enable");
let scriptId;
inspector.on(
  "Debugger.scriptParsed",
  ({ params }) => params.url === "student" && (scriptId = params.scriptId),
);

/** Each test's outcome and the lines at which Node's debugger stops in it, after the program has loaded. */
async function inNode(program, tests) {
  // The tests' own scope keeps `test` from the program's.
  const text = `(function (console, assert, assertEqual, declare) {"use strict";${program}\n;(function (test) {${tests}\n})(declare)})`;
  const load = runInThisContext(text, { filename: "student" });
  const length = program.split("\n").length;
  const range = { start: { scriptId, lineNumber: 0 }, end: { scriptId, lineNumber: length } };
  const { locations } = await inspector.post("Debugger.getPossibleBreakpoints", range);
  const stops = locations.filter(({ type }) => type !== "return");
  for (const location of stops) {
    const condition = `globalThis.reached.add(${location.lineNumber + 1}) && false`;
    await inspector.post("Debugger.setBreakpoint", { location, condition }).catch(() => {});
  }
  const bodies = () => {
    const found = [];
    globalThis.reached = new Set();
    load(
      { log() {}, table() {} },
      assert,
      (a, b) => assert(isDeepStrictEqual(a, b)),
      (_, body) => found.push(body),
    );
    return found;
  };
  const results = bodies().map((_, index) => {
    const body = bodies()[index];
    const loading = globalThis.reached;
    const reached = (globalThis.reached = new Set());
    try {
      body();
      return { outcome: "passed", reached, loading };
    } catch {
      return { outcome: "failed", reached, loading };
    }
  });
  return { results, lines: new Set(stops.map(({ lineNumber }) => lineNumber + 1)) };
}

async function assertSameAsNode(program, tests) {
  const [own, node] = [run({ program, tests, slices: "all" }), await inNode(program, tests)];
  // Top-level statements count for every test, where Node runs them once. A statement goes by its first line.
  const isInFunction = (line) => /^\s+[^\s.]|^const.*=>/.test(program.split("\n")[line - 1]);
  const lines = own.lines.filter((line) => node.lines.has(line) && isInFunction(line));
  const counted = (outcome, has) => ({ outcome, lines: lines.filter(has) });
  assert.deepEqual(
    own.tests.map(({ outcome, covered }) => counted(outcome, (line) => covered.includes(line))),
    node.results.map(({ outcome, reached }) => counted(outcome, (line) => reached.has(line))),
    program,
  );
  assert.ok(lines.length > 0);
  return own;
}

for (const name of readdirSync(STUDENTS)) {
  test(`${name} has Node's outcomes and lines, and its slices are tracked`, async () => {
    const [program, tests] = ["program", "tests"].map((it) =>
      readFileSync(new URL(`${name}/${it}.js`, STUDENTS), "utf8"),
    );
    const own = await assertSameAsNode(program, tests);
    assert.ok(own.tests.some(({ outcome }) => outcome === "failed"));
    const expected = /function\*/.test(program) ? /generator/ : /did not return/;
    for (const { fallback } of own.tests.filter((it) => it.fallback))
      assert.match(fallback, expected);
  });
}

function generated(seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const condition = () => `(a + ${below(5)}) % ${2 + below(3)} === b % 2`;
  const block = (depth, inLoop) =>
    Array.from({ length: 1 + below(3) }, () => statement(depth, inLoop))
      .flat()
      .map((line) => `  ${line}`);
  const statement = (depth, inLoop) => {
    const inner = (loops = inLoop) => block(depth + 1, loops);
    const kinds = [
      () => [`a += ${below(7)};`],
      () => [`b = new Box(a).half?.() ?? b;`],
      () => [
        `if (${condition()})`,
        `  ${["return a", "throw new Error()", inLoop ? "break" : "b++"][below(3)]};`,
      ],
      () => [`if (${condition()}) {`, ...inner(), "} else {", ...inner(), "}"],
      () => [`for (let i = 0; i < ${below(3)}; i++) {`, ...inner(true), "}"],
      () => ["try {", ...inner(), "} catch {", ...inner(), "} finally {", "  b += 1;", "}"],
    ];
    return kinds[below(depth < 3 ? kinds.length : 3)]();
  };
  const box = [
    "class Box {",
    "  #n;",
    "  constructor(n) {",
    "    this.#n = n;",
    "  }",
    "  half() {",
    "    return this.#n >> 1;",
    "  }",
    "}",
  ];
  return [...box, "function f(a, b) {", ...block(0), ...block(0), "  return a + b;", "}"].join(
    "\n",
  );
}

test("generated programs have Node's outcomes and lines", async () => {
  const tests = [0, 1, 2, 3]
    .map((n) => `test("t${n}", () => assert(f(${n}, ${n >> 1}) % 2 === 0));`)
    .join("\n");
  for (let seed = 1; seed <= 30; seed++) {
    const own = await assertSameAsNode(generated(seed * 7919), tests);
    assert.ok(own.tests.every(({ fallback }) => !fallback || fallback.includes("did not return")));
  }
});

test("objects differ by their private fields and by their classes", () => {
  const program = ["class A { #n; constructor(n) { this.#n = n; } }", "class B {}", "class C {}"];
  assert.equal(execution(program, "assertEqual(new A(1), new A(1))").outcome, "passed");
  assert.equal(
    execution(program, "assertEqual(new A(1), new A(2))").message,
    "expected A {#n: 2}, got A {#n: 1}",
  );
  assert.equal(execution(program, "assertEqual(new B(), new C())").outcome, "failed");
  assert.equal(execution(program, "assertEqual(JSON.stringify(new A(1)), '{}')").outcome, "passed");
});

test("a method or a closure is judged as a plain function is", () => {
  const body = "{\n  if (a > b) return a - b;\n  return b - a;\n}";
  const noticed = (program, call) => {
    const tests = `inputs({ call: ${call}, generate: (random) => [random.int(1, 9), random.int(1, 9)] });`;
    const request = { kind: "pool", seed: 1, unit: "tests", count: 30 };
    const judge = (mutant) =>
      run({ program: mutant.program, reference: program, tests, request, slices: "result" }).tests;
    const runs = mutantsOf(program, 100, 1).map(judge);
    assert.ok(runs.flat().every(({ slices }) => slices.result.length > 0));
    return runs.filter((all) => all.some(({ outcome }) => outcome === "failed")).length;
  };
  const plain = noticed(`function gap(a, b) ${body}`, "gap");
  assert.ok(plain > 15);
  assert.equal(noticed(`class G { static gap(a, b) ${body} }`, "G.gap"), plain);
  assert.equal(noticed(`function make() { return (a, b) => ${body}; }`, "make()"), plain);
});

test("an instance that the program changes spoils no other run", () => {
  const program = `class Pile { #items; constructor(items) { this.#items = items; } get size() { return this.#items.length; } take() { return this.#items.pop(); } }
    function drain(pile) { if (!(pile instanceof Pile)) throw new TypeError(); let n = 0; while (pile.size) n += pile.take(); return n; }`;
  const tests = `inputs({ call: drain, generate: (random) => [new Pile(random.list(3, () => random.int(1, 9)))] });
    relation("one less", {
      followUps: ({ input: [pile] }) => (pile.take(), [[pile]]),
      holds: (all, rest) => all.output === rest.output + all.input[0].take(),
    });`;
  const { groups } = run({ program, tests });
  assert.deepEqual(new Set(groups.map(({ verdict }) => verdict)), new Set(["satisfied"]));
  assert.equal(groups.length, 12);
});

test("slices follow fields, inheritance, throw and optional chains", () => {
  const slice = (lines, call) => execution(lines, call, "result").slices.result;
  const classes = [
    "class A {",
    "  #unused = 1;",
    "  constructor(x, y) {",
    "    this.x = x;",
    "    this.y = y; } }",
    "class B extends A { constructor(x, y) {",
    "  super(x, y); } }",
    "function f() {",
    "  const one = 1;",
    "  const two = 2;",
    "  const b = new B(one, two);",
    "  return b?.x; }",
  ];
  assert.deepEqual(slice(classes, "f()"), [4, 7, 9, 11, 12]);
  const throwing = [
    "function check(n) {",
    "  const limit = 3;",
    "  if (n > limit)",
    "    throw new Error('big'); }",
    "function f(n) {",
    "  const idle = 0;",
    "  try {",
    "    check(n);",
    "  } catch {",
    "    return -1; } }",
  ];
  assert.deepEqual(slice(throwing, "f(5)"), [2, 3, 4, 8, 10]);
});
