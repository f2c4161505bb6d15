import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./support.mjs";

// Each is the body of f(). Node's own result is the answer for both kinds of instrumentation.
const BODIES = [
  "var a = 1; var a; for (var i = 0, j = 5; i < j; i++, j--) a *= 2; return [a, i, j];",
  "const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i); return fs.map((g) => g());",
  "return even(8); function even(n) { return !n || odd(n - 1) } function odd(n) { return !!n && even(n - 1) }",
  "const o = { n: 1, up() { return ++this.n }, ['k' + 1]: 2, 'a b': 3 }; o.up(); delete o.k1; return [o, 'n' in o];",
  "function P(x) { this.x = x } P.prototype.get = function () { return this.x }; return new P(4).get();",
  "let a, b = null; a ??= 1; b ||= 2; a &&= (-b) ** 2; return [a, b, typeof missing, void 0];",
  "const { a, b: [c = 4, , ...d], ...e } = { a: 1, b: [undefined, 2, 3], z: 0 }; return [a, c, d, e];",
  "let k, out = ''; for (k in { x: 1, y: 2 }) out += k; for (const [i, c] of [...'ab'].entries()) out += i + c; return out;",
  "const m = new Map([[1, []]]); m.get(1).push(2); const s = new Set(m.get(1)); return [...s, ...m.keys()];",
  "let n = 0; do { if (++n % 2) continue; n += 2 } while (n < 7); return n;",
  "let r = ''; for (const n of [1, 2, 3]) switch (n) { case 1: r += 'a'; case 2: { const t = 'b'; r += t; break } default: continue } return r;",
  "const g = (a, b = a + 1, { c } = { c: 5 }) => a + b + c; return [g(1), g.call(null, 1, 1), Math.max(...[1, 2])];",
  "return 'a-b'.replace(/(\\w)-/g, (_, c) => `\\t${c.toUpperCase()}`).split('').reverse().join('') + (1).toFixed(1);",
  "const t = Array.from({ length: 2 }, () => Array(2).fill(0)); t[1][0]++; t[0][1] += t[1][0]; t.length = 1; return [t, [, 1].length];",
  "const fact = function me(n) { return n < 2 ? 1n : BigInt(n) * me(n - 1) }; return String(fact(5));",
  "let a = 1\n;[a] = [a + 1]\nif (a) a++\nelse a--\nreturn ((x) => ({ x }))(a)",
];

for (const body of BODIES) {
  test(`instrumenting keeps the meaning of: ${body.split("\n")[0].slice(0, 50)}`, () => {
    const expected = JSON.stringify(JSON.stringify(new Function(body)()));
    // A difference in the tracked run is an error, which would make it fall back.
    const tests = `test("t", () => { if (JSON.stringify(f()) !== ${expected}) throw Error(); });`;
    const [only] = run({ program: `function f() {\n${body}\n}`, tests, slices: "all" }).tests;
    assert.deepEqual([only.outcome, only.fallback], ["passed", undefined]);
  });
}
