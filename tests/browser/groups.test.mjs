import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addFiles,
  answerSays,
  assertAccessible,
  file,
  openExample,
  openPage,
  rankingRows,
} from "./support.mjs";

const EXAMPLE = "No expected outputs";

const RUN = {
  suspectra: 1,
  elements: ["a.c:1", "a.c:2", "a.c:3"],
  tests: [
    { name: "plain", covered: [0, 1], slices: { total: [0] } },
    { name: "<b>negated</b>", covered: [0, 1, 2], slices: { total: [0, 1] } },
    { name: "doubled", covered: [0, 1], slices: { total: [0] } },
  ],
};

const selectedGroup = (page) => page.getByRole("region", { name: "Selected group" });

async function addGroup(page, relation, source, followUp, verdict) {
  await page.getByRole("button", { name: "New group" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Relation" }).fill(relation);
  await dialog.getByRole("group", { name: "Sources" }).getByLabel(source).check();
  await dialog.getByRole("group", { name: "Follow-ups" }).getByLabel(followUp).check();
  await dialog.getByText(verdict, { exact: true }).click();
  await assertAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await dialog.waitFor({ state: "detached" });
}

test("the example with no outcomes finds its fault", async (t) => {
  const page = await openPage(t);
  await openExample(page, EXAMPLE);
  await answerSays(page, "7 of 60 groups are violated");
  await page.getByText("Flat list").click();
  await rankingRows(page).first().filter({ hasText: "routes.py:25" }).waitFor();
  await selectedGroup(page).getByText("likely wrong").first().waitFor();
  await page.getByText("4 of 15 violated").waitFor();
  await assertAccessible(page);
});

test("one relation, some or all can count", async (t) => {
  const page = await openPage(t);
  await openExample(page, EXAMPLE);
  await page.getByRole("button", { name: "Rank by a_new_road_never_slows only" }).click();
  await answerSays(page, "3 of 15 groups");
  await page.getByRole("checkbox", { name: "legs_add_up" }).click();
  await answerSays(page, "3 of 30 groups");
  await page.getByRole("button", { name: "Rank by legs_add_up only" }).click();
  await page.getByText("No group is violated").first().waitFor();
  await page.getByRole("button", { name: "Rank by all relations" }).click();
  await answerSays(page, "7 of 60 groups");
});

test("groups made by hand rank tests that have no outcomes", async (t) => {
  const page = await openPage(t);
  await addFiles(page, [file("run.json", RUN)]);
  await page.getByRole("tab", { name: "Groups" }).click();
  await addGroup(page, "negate", "plain", "<b>negated</b>", "Violated");
  await selectedGroup(page).getByText("Differences 1").click();
  const differences = selectedGroup(page).getByRole("option");
  await differences.nth(1).waitFor({ state: "detached" });
  assert.match(await differences.innerText(), /^F1\s+a\.c:3/);

  await addGroup(page, "double", "plain", "doubled", "Satisfied");
  await answerSays(page, /1 of 2 groups.*a\.c:3/);
  await page.getByRole("button", { name: "By all groups" }).click();
  await page.getByLabel("Lines that count for a test").selectOption("total");
  await answerSays(page, "a.c:2");
  await page.keyboard.press("Escape");

  await selectedGroup(page).getByRole("button", { name: "Edit" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await answerSays(page, "1 of 1 group");
  await page.getByRole("button", { name: "Undo", exact: true }).click();
  await answerSays(page, "1 of 2 groups");
});
