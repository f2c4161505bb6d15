// What a student or a teacher does in class, and expects to find again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratchFolder } from "../share-support.mjs";
import { addFiles, answerSays, openPage } from "../support.mjs";
import { button, editor, openRoom, openTab, saved, write } from "./support.mjs";

const holds = (page, text) => editor(page, "Program").filter({ hasText: text }).waitFor();

test("Reset asks, and a program of one's own has a name and outlasts a reload", async (t) => {
  const page = await openRoom(t, "playground");
  await write(page, "Program", "function mine() {}");
  await button(page, "Reset").click();
  await button(page, "Keep a copy and reset").click();
  await holds(page, "function middle");
  await button(page, "Bring my text back").click();
  await holds(page, "function mine");
  await page.getByRole("combobox", { name: "Program" }).selectOption({ label: "My program" });
  await page.getByLabel("Name").fill("Homework");
  await page.reload();
  await holds(page, "function mine");
  assert.equal(await page.getByLabel("Name").inputValue(), "Homework");
});

test("experiments break the triangle's tie, and its slices are ranked", async (t) => {
  const page = await openRoom(t, "playground/triangle");
  await openTab(page, "Slices");
  await page.locator(".classroom-standing").first().waitFor();
  await openTab(page, "Experiments");
  await button(page, "Run experiments").click();
  await page.getByText("With one on line 15, nothing fails").waitFor();
  await answerSays(page, "With 3 in place of 2");
});

test("an exercise keeps a mutant's own line, hides its heat, and outlasts a reload", async (t) => {
  const [page, folder] = [await openRoom(t, "playground"), await scratchFolder(t)];
  await answerSays(page, "Start at");
  await button(page, "Make an exercise").click();
  await page.getByLabel("The ranking and scores").check();
  const embedded = await saved(page, "Save as a page", folder);
  await page.keyboard.press("Escape");

  await button(page, "New program").click();
  await write(page, "Program", "function double(n) {\n  return (\n    n\n    * 2);\n}");
  await openTab(page, "Mutants");
  await page.getByRole("row", { name: "* 3" }).getByRole("button").click();
  await button(page, "Make an exercise").click();
  assert.ok(await page.getByRole("checkbox", { name: /^4 / }).isChecked());
  await page.getByLabel("Title").fill("Dropped");
  const dropped = await saved(page, "Save as JSON", folder);

  const student = await openPage(t, { url: pathToFileURL(embedded).href });
  await openTab(student, "Groups");
  await student.locator(".groups-place").first().waitFor();
  assert.equal(await student.locator(".groups-heat, .groups-ran.current").count(), 0);
  await addFiles(student, dropped);
  await student.getByRole("heading", { name: "Dropped" }).waitFor();
  await student.reload();
  await student.getByRole("heading", { name: "Dropped" }).waitFor();
});

test("a game and Projector outlast leaving the room and the page", async (t) => {
  const page = await openRoom(t, "game");
  await page.getByLabel("Game number").fill("7");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "game 7" }).waitFor();
  await button(page, "Buy test 2").click();
  await button(page, "Projector").click();
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Game", exact: true }).click();
  await page.getByText("Spent: 1").waitFor();
  await page.getByRole("heading", { name: "game 7" }).waitFor();
  await page.locator(".classroom-projector").waitFor();
});
