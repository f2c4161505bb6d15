import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addFiles,
  addFolder,
  answerSays,
  assertAccessible,
  file,
  fixture,
  openPage,
  rankingRows,
} from "./support.mjs";

async function openSample(t) {
  const page = await openPage(t);
  await addFolder(page, fixture("samples/python-pytest-cov"));
  await answerSays(page, "Start at pricing.py:15");
  return page;
}

const formulaMenu = (page) => page.getByRole("combobox", { name: "Formula" });

test("auto gives a probability and reasons, and a formula shows its arithmetic", async (t) => {
  const page = await openSample(t);
  await answerSays(page, /\d lines hold 80% of the probability/);
  await page.locator(".score-reasons", { hasText: "No line is more typical" }).waitFor();

  await formulaMenu(page).selectOption("jaccard");
  await page.locator(".score-working", { hasText: "3 / (3 + 0 + 1)" }).waitFor();
  await rankingRows(page).first().getByText("0.750").waitFor();

  await page.getByRole("radio", { name: "Functions" }).check({ force: true });
  await answerSays(page, "Start at pricing.py:line_total");
  await assertAccessible(page);
});

test("a formula of one's own is checked as it is typed, and then ranks", async (t) => {
  const page = await openSample(t);
  await formulaMenu(page).selectOption({ label: "Your own…" });
  const input = page.getByLabel("Score of a line");
  await input.fill("ef / <b>eq");
  assert.equal(await page.locator(".formula-mistake mark").textContent(), "<");
  assert.ok(await page.getByRole("button", { name: "Use this formula" }).isDisabled());
  await assertAccessible(page);

  await input.fill("10 * ef - ep");
  await page.getByText("Lines with higher scores").waitFor();
  await input.press("Enter");
  await rankingRows(page).first().getByText("29.000").waitFor();
  assert.equal(await formulaMenu(page).inputValue(), "10 * ef - ep");

  await page.getByRole("button", { name: "Edit the formula" }).click();
  await page.getByRole("combobox", { name: "Refinement" }).selectOption("tg");
  await page.getByRole("button", { name: "Use this formula" }).click();
  await page.getByRole("heading", { name: "TG (10 * ef - ep)" }).waitFor();
});

test("separate problems are shown, and one can be ranked alone", async (t) => {
  const page = await openPage(t);
  const run = {
    suspectra: 1,
    elements: ["tax.c:1", "tax.c:2", "ship.c:1", "ship.c:2"],
    tests: [
      { name: "adds tax", outcome: "failed", covered: [0, 1] },
      { name: "no tax", outcome: "passed", covered: [0] },
      { name: "ships", outcome: "failed", covered: [2, 3] },
      { name: "stays", outcome: "passed", covered: [2] },
    ],
  };
  await addFiles(page, file("run.json", run));
  await answerSays(page, "2 separate problems");
  await page.getByRole("button", { name: "Show the problems" }).click();
  const first = page.getByRole("region", { name: "Problem 1" });
  await first.getByText("adds tax").waitFor();
  await assertAccessible(page);

  await first.getByRole("button", { name: "Rank only this" }).click();
  await answerSays(page, /Start at tax.c:2.*problem 1 of 2/);
  await first.getByRole("button", { name: "Count all failures again" }).click();
  await answerSays(page, "2 of 4 tests fail");
});
