// The command line and the wasm module give the same numbers, to the last bit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { initSync, Session } from "../../www/generated/suspectra.js";

const SUSPECTRA = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release/suspectra");
initSync({ module: readFileSync("www/generated/suspectra_bg.wasm") });

/** A run with two faults and, for even seeds, metamorphic groups. */
function randomRun(seed) {
  let state = seed;
  const below = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
  const elements = Array.from({ length: 60 }, (_, line) => `f${line % 3}.c:${line + 1}`);
  const tests = Array.from({ length: 40 }, (_, nth) => {
    const covered = [...elements.keys()].filter((line) => line === nth || below(3) === 0);
    const fails = nth === 7 || ((covered.includes(7) || covered.includes(31)) && below(2) === 0);
    return { name: `t${nth}`, outcome: fails ? "failed" : "passed", covered };
  });
  const groups = tests.map(({ name, outcome }, nth) => ({
    name: `g${nth}`,
    relation: "r",
    sources: [name],
    follow_ups: [`t${below(40)}`],
    verdict: outcome === "failed" ? "violated" : "satisfied",
  }));
  return JSON.stringify({ suspectra: 1, elements, tests, groups: seed % 2 ? [] : groups });
}

for (const formula of ["auto", "ochiai", "crosstab", "flitsr-star", "ef ^ 1.5 / (ep + 1)"]) {
  test(`${formula} scores alike natively and in wasm`, () => {
    for (let seed = 1; seed <= 8; seed++) {
      const input = randomRun(seed);
      const flags = ["rank", "-", "--all", "--format", "json", "--formula", formula];
      const native = JSON.parse(execFileSync(SUSPECTRA, flags, { input })).ranking;
      const session = new Session();
      session.loadText("run.json", input);
      const choices = session.choices();
      session.setChoices({ ...choices, settings: { ...choices.settings, formula } });
      const numbers = ({ element, rank, score }) => [element, rank, score];
      assert.equal(native.length, 60);
      assert.deepEqual(session.ranking(0, 60).map(numbers), native.map(numbers));
      session.free();
    }
  });
}
