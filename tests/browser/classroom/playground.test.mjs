import assert from "node:assert/strict";
import { test } from "node:test";
import { answerSays, assertAccessible, rankingRows } from "../support.mjs";
import { button, editor, openRoom, openTab, write } from "./support.mjs";

async function openPlayground(t, program, options) {
  const page = await openRoom(t, `playground/${program}`, options);
  await rankingRows(page).first().waitFor();
  return page;
}

test("an edit changes the outcomes and the ranking, and survives leaving", async (t) => {
  const page = await openPlayground(t, "middle", { colorScheme: "dark" });
  await answerSays(page, "2 of 7 tests fail. Start at program.js:11");
  await assertAccessible(page);

  await write(
    page,
    "Program",
    "function middle(a, b, c) {\n  if (a > 4)\n    return 0;\n  return [a, b, c].sort()[1];\n}",
  );
  await answerSays(page, "3 of 7 tests fail. Start at program.js:3");
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.getByRole("link", { name: "Playground" }).click();
  await answerSays(page, "3 of 7 tests fail");

  await write(page, "Program", "const middle = (...all) => all.toSorted((a, b) => a - b)[1];");
  await answerSays(page, "No test fails");
  await button(page, "Reset").click();
  await button(page, "Just reset").click();
  await answerSays(page, "2 of 7 tests fail");
});

test("broken code is shown at its line, keeps its text, and the next edit works", async (t) => {
  const page = await openPlayground(t, "middle");
  const cases = [
    ["return a +;", "Syntax error"],
    ["while (true) {}", "Does this loop end"],
    ["return null.length;", "TypeError"],
    ["return middle(a) + 1;", "recursion"],
    ["for (const all = []; ; ) all.push(new Float64Array(1e6));", "memory"],
    ['return /^(a+)+$/.test("a".repeat(60) + "b");', "over a second"],
  ];
  for (const [line, message] of cases) {
    await write(page, "Program", `function middle(a) {\n  // note\n${line}\n}`);
    const marked = page.locator(`.cm-line[data-problem*="${message}"]`);
    await marked.waitFor();
    assert.equal(await marked.textContent(), line);
  }
  await write(page, "Program", "const middle = () => 4;");
  await answerSays(page, "5 of 7 tests fail");
});

test("a built-in that never returns ends the worker, and not the page", async (t) => {
  const page = await openPlayground(t, "middle");
  await write(page, "Program", "const middle = () => [].indexOf.call({ length: 2 ** 50 }, 1);");
  await page
    .getByRole("alert")
    .getByText(/Stopped/)
    .waitFor();
  assert.match(await editor(page, "Program").textContent(), /indexOf/);
  await button(page, "Reset").click();
  await button(page, "Just reset").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("relations alone find a fault, and dynamic mice are smaller", async (t) => {
  const page = await openPlayground(t, "shortestPath");
  await answerSays(page, /violated.*Start at program.js:23/);
  await openTab(page, "Slices");
  const text = await page.getByText(/lines on average/).textContent();
  const [executed, affected] = text.match(/\d+(\.\d)?/g).map(Number);
  assert.ok(affected < executed, text);
  await assertAccessible(page);

  await write(
    page,
    "Program",
    "function shortestPath() {\n  done: return { length: 1, route: [] };\n}",
  );
  await page.getByText(/execution slice stands in.*line 2 uses a label/).waitFor();
});

for (const [program, unit] of [
  ["triangle", "tests"],
  ["sine", "groups"],
]) {
  test(`the generator drives Lei's loop with ${unit}`, async (t) => {
    const page = await openPlayground(t, program);
    const total = async () =>
      Number((await page.locator(".answer h1").textContent()).match(/of (\d+)/)[1]);
    const before = await total();
    await openTab(page, "Feedback");
    await button(page, "Run one round").click();
    await page.getByRole("list", { name: "Rounds" }).waitFor();
    assert.equal(await total(), before + 3);
    await button(page, "Start again").click();
    await answerSays(page, `of ${before} `);
  });
}

test("a mutant can be loaded, and both papers' experiments give plots", async (t) => {
  const page = await openPlayground(t, "middle");
  await openTab(page, "Mutants");
  await button(page, "Load").first().click();
  await page.getByLabel("Show the fault").check();
  await page.getByText("Faulty: line 3").waitFor();

  for (const [paper, term] of [
    ["Xie", /S-AT/],
    ["Lei", /Imp/],
  ]) {
    await button(page, `Repeat ${paper}'s experiment`).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByText(/showed a failure/).waitFor({ timeout: 120_000 });
    assert.match(await dialog.textContent(), term);
    assert.ok((await dialog.locator("figure").count()) > 0);
    await button(dialog, "Close").click();
  }
});
