// A student's work outlasts a reload.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratchFolder, warnsOnLeaving } from "../share-support.mjs";
import { addFiles, answerSays, openPage } from "../support.mjs";
import { button, editor, openRoom, openTab, saved, write } from "./support.mjs";

const ALWAYS_FOUR = "const middle = () => 4;";

test("answers and code survive a reload, until they are cleared", async (t) => {
  const page = await openRoom(t, "lesson/ranking");
  await button(page, "Line 11").click();
  await page.getByLabel("a, b, c").fill("9, 1");
  await page.reload();
  assert.equal(await page.getByLabel("a, b, c").inputValue(), "9, 1");
  await button(page, "Start again").click();
  await button(page, "Line 3").click();
  assert.equal(await page.getByLabel("a, b, c").inputValue(), "");

  await page.getByRole("link", { name: "Playground" }).click();
  await write(page, "Program", ALWAYS_FOUR);
  assert.equal(await warnsOnLeaving(page), false);
  await page.reload();
  await answerSays(page, "5 of 7 tests fail");

  await button(page, "Clear my work").click();
  await button(page, "Clear").click();
  await answerSays(page, "2 of 7 tests fail");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("two tabs do not overwrite each other's work", async (t) => {
  const page = await openRoom(t, "playground/middle");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await answerSays(tab, "2 of 7 tests fail");
  await write(page, "Program", ALWAYS_FOUR);
  await answerSays(tab, "5 of 7 tests fail");
  await write(tab, "Tests", 'test("mine", () => middle() === 5);');
  await answerSays(page, "fails");
  assert.equal(await editor(page, "Program").textContent(), ALWAYS_FOUR);
});

test("a dropped exercise survives a reload with its answer and steps", async (t) => {
  const folder = await scratchFolder(t);
  const page = await openRoom(t, "playground/middle");
  await button(page, "Make an exercise").click();
  await addFiles(page, await saved(page, "Save as JSON", folder));
  await button(page, "Answer and hand in").waitFor();
  await openTab(page, "Table");
  await button(page, "Answer and hand in").click();
  await page.getByRole("checkbox", { name: /^11 / }).check();
  await page.getByLabel("How did you know?").fill("It is first");
  await page.reload();

  await button(page, "Answer and hand in").click();
  await page.getByLabel("Your name").fill("Ada");
  const text = await readFile(await saved(page, "Save the file", folder), "utf8");
  const { lines, explanation, steps } = JSON.parse(text).content.submission.exercise;
  assert.deepEqual([lines, explanation], [[11], "It is first"]);
  assert.deepEqual(
    steps.map(({ text }) => text),
    ["Opened the table tab"],
  );
});

test("reloading an exercise's page stays in the lesson that was open", async (t) => {
  const teacher = await openRoom(t, "playground/middle");
  await button(teacher, "Make an exercise").click();
  const path = await saved(teacher, "Save as a page", await scratchFolder(t));
  const page = await openPage(t, { url: pathToFileURL(path).href });
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Exercise" }).waitFor();
  assert.match(page.url(), /#classroom\/lesson$/);
});

test("with storage full, the student is told, and asked before leaving", async (t) => {
  const page = await openRoom(t, "playground/middle");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await write(page, "Program", ALWAYS_FOUR);
  await page.getByText("cannot keep your work").waitFor();
  await answerSays(page, "5 of 7 tests fail");
  assert.ok(await warnsOnLeaving(page));
});
