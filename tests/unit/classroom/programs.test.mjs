import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLES, faultLines, mutantsOf, problemOf, repaired, run } from "./support.mjs";

const { middle, shortestPath, sine } = EXAMPLES;

/** The covered lines of every failing test and violated group. */
function failures({ tests, groups }) {
  const lines = (name) => tests.find((other) => other.name === name).covered;
  return [
    ...tests.filter(({ outcome }) => outcome === "failed").map(({ covered }) => covered),
    ...groups
      .filter(({ verdict }) => verdict === "violated")
      .map((group) => [...group.sources, ...group.follow_ups].flatMap(lines)),
  ];
}

for (const [name, example] of Object.entries(EXAMPLES)) {
  test(`${name} fails only through its faults, and not once they are repaired`, () => {
    const failing = failures(run(example));
    assert.ok(failing.length > 0);
    assert.ok(failing.every((lines) => faultLines(example).some((line) => lines.includes(line))));
    for (const seed of [1, 2, 3]) {
      const fixed = { ...example, program: repaired(example) };
      const suite = run({ ...fixed, request: { kind: "suite", seed } });
      assert.deepEqual([failures(suite), suite.problems], [[], []]);
      if (!suite.offers.oracle) continue;
      const pool = run({ ...fixed, request: { kind: "pool", seed, unit: "tests", count: 60 } });
      assert.deepEqual(failures(pool), []);
    }
  });
}

test("the repaired sine and grep agree with the engine's own", () => {
  const agrees = (example, check) => {
    const tests = example.tests.replace("count:", `check: ({ input, output }) => ${check}, count:`);
    const request = { kind: "pool", seed: 4, unit: "tests", count: 60 };
    assert.deepEqual(failures(run({ program: repaired(example), tests, request })), []);
  };
  agrees(sine, "close(output, Math.sin(input[0]))");
  agrees(EXAMPLES.grep, "same(output, input[1].filter((line) => RegExp(input[0]).test(line)))");
});

test("a seed decides the groups, whose members have no outcomes", () => {
  const suite = (seed) => run({ ...shortestPath, request: { kind: "suite", seed } });
  const { tests, groups } = suite(5);
  assert.deepEqual(suite(5).groups, groups);
  assert.notDeepEqual(suite(6).groups, groups);
  assert.ok(tests.every(({ outcome }) => outcome === undefined));
  assert.ok(groups.some((group) => group.relation === "split" && group.follow_ups.length === 2));
});

test("the generator finds new tests that run a wanted line, or none", () => {
  const covering = (lines, known) =>
    run({
      ...middle,
      request: { kind: "covering", unit: "tests", seed: 1, count: 3, lines, known },
    });
  const names = covering([11], []).tests.map(({ name }) => name);
  const { tests } = covering([11], names);
  assert.equal(tests.length, 3);
  for (const { name, covered, outcome } of tests) {
    const [a, , c] = name.match(/\d/g);
    assert.ok(covered.includes(11) && !names.includes(name));
    assert.equal(outcome, a === c ? "passed" : "failed");
  }
  assert.deepEqual(covering([1], []).tests, []);
});

test("a reference program judges the members of groups", () => {
  const request = { kind: "pool", seed: 1, unit: "groups", count: 20 };
  const { tests } = run({ ...sine, reference: repaired(sine), request });
  for (const { covered, outcome } of tests) {
    assert.equal(outcome, covered.includes(21) ? "failed" : "passed");
  }
});

test("a program that changes its input spoils no follow-up", () => {
  const tests = `inputs({ call: take, generate: (random) => [[random.int(1, 99), 0]] });
    relation("more", {
      followUps: ({ input: [list] }) => [[[...list, 5]]],
      holds: (source, followUp) => source.output === followUp.output,
    });`;
  const result = run({ program: "const take = (list) => list.shift();", tests });
  assert.deepEqual([result.groups.length, failures(result)], [12, []]);
});

test("inputs and outputs may hold cycles", () => {
  const tests = `inputs({ call: ring, generate: (random) => [random.int(1, 99)] });
    relation("next", {
      followUps: ({ input: [n] }) => [[n + 1]],
      holds: (a, b) => a.output.next === a.output && !same(a.output, b.output),
    });`;
  const program = "function ring(n) { const node = { n }; return (node.next = node); }";
  const result = run({ program, tests, slices: "all" });
  assert.deepEqual([result.groups.length, failures(result), result.problems], [12, [], []]);
});

test("mistakes in a tests file say how to write it", () => {
  const message = (tests) => problemOf({ ...middle, tests }).message;
  const inputs = "inputs({ call: middle, generate: () => [1, 2, 3] });";
  assert.match(message('test("a")'), /Write it as test/);
  assert.match(message('relation("r", { followUps() {}, holds() {} })'), /needs inputs/);
  assert.match(message(`${inputs} relation("r", { followUps: () => [1], holds() {} })`), /list of/);
  assert.match(
    message(`${inputs} relation("r", { followUps: () => [[1]], holds() {} })`),
    /true or/,
  );
});

test("each mutant makes one change, charged to its statement's line", () => {
  const program = "function f(a) {\n  // a + 1\n  return (a /* && */ &&\n    true);\n}";
  assert.deepEqual(
    mutantsOf(program, 99, 1).map(({ statement, line, before, after }) => [
      statement,
      line,
      before,
      after,
    ]),
    [
      [3, 3, "&&", "||"],
      [3, 4, "true", "false"],
    ],
  );
  assert.match(mutantsOf(program, 99, 1)[0].program, /\/\* && \*\/ \|\|/);
  assert.deepEqual(mutantsOf("switch (f) { default: break; }", 9, 1), []);
  assert.equal(new Set(mutantsOf(sine.program, 30, 2).map((m) => m.program)).size, 30);
});
