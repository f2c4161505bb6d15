import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { addFiles, answerSays, assertAccessible, file, openPage } from "../support.mjs";
import { button, editor, openRoom, openTab, saved, write } from "./support.mjs";

const folder = await mkdtemp(join(tmpdir(), "classroom-"));
after(() => rm(folder, { recursive: true }));

const TITLE = "</script><b>Week 3</b>";

async function makeExercise(t) {
  const page = await openRoom(t, "playground/middle");
  await button(page, "Make an exercise").click();
  await page.getByLabel("Title").fill(TITLE);
  await page.getByLabel("Slices", { exact: true }).check();
  await page.getByLabel("Editing the program").check();
  await page.getByText("a determined student can read it").waitFor();
  return page;
}

const showsExercise = (page) => page.getByRole("heading", { name: TITLE }).waitFor();

test("an exercise goes out as a page and comes back with answers and steps", async (t) => {
  const teacher = await makeExercise(t);
  await assertAccessible(teacher);
  const url = pathToFileURL(await saved(teacher, "Save as a page", folder)).href;

  const student = await openPage(t, { url, offline: true });
  await showsExercise(student);
  await answerSays(student, "2 of 7 tests fail");
  assert.equal(await student.getByText("Show the fault").count(), 0);
  assert.equal(await student.getByRole("tab", { name: /Slices|Mutants/ }).count(), 0);
  await write(student, "Program", "nothing");
  assert.match(await editor(student, "Program").textContent(), /function middle/);

  await openTab(student, "Table");
  await write(student, "Tests", 'test("mine", () => middle(2, 1, 3) === 2);');
  await student.getByText("1 of 1 test fails").first().waitFor();
  const handIn = async (name, line) => {
    await button(student, "Answer and hand in").click();
    await student.getByLabel("Your name").fill(name);
    await student.getByRole("checkbox", { name: line }).click();
    return saved(student, "Save the file", folder);
  };
  const files = [await handIn("Right", /^11 /), await handIn("Too many", /^10 /)];

  await button(teacher, "Close").click();
  await teacher.getByRole("link", { name: "For teachers" }).click();
  await teacher.getByLabel("Open students' files").setInputFiles(files);
  await teacher.getByText("Right: line 11").waitFor();
  await teacher.getByText("Wrong: lines 10 and 11").waitFor();
  await assertAccessible(teacher);
  await button(teacher, "Right").click();
  await teacher.getByText("Opened the table tab").waitFor();
  await teacher.getByText("Edited tests.js: 1 failure").waitFor();
});

test("an exercise opens from a link and from a dropped file", async (t) => {
  const teacher = await makeExercise(t);
  await button(teacher, "Make a link").click();
  const link = await teacher.locator(".classroom-link pre").textContent();
  await showsExercise(await openPage(t, { hash: link.slice(link.indexOf("#")) }));

  const path = await saved(teacher, "Save as JSON", folder);
  const student = await openPage(t);
  const text = await readFile(path, "utf8");
  await addFiles(student, file("cut.json", text.slice(0, 200)));
  await student.getByText(/cut.json: This is not a whole exercise/).waitFor();
  await addFiles(student, file("new.json", { ...JSON.parse(text), suspectra_classroom: 99 }));
  await student.getByText(/newer version/).waitFor();
  await addFiles(student, path);
  await showsExercise(student);
});

test("projector mode enlarges the classroom and nothing else", async (t) => {
  const page = await openRoom(t, "lesson");
  const size = () => page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  await button(page, "Projector").waitFor();
  const normal = await size();
  await button(page, "Projector").click();
  assert.ok((await size()) > 1.2 * normal);
  await page.getByRole("link", { name: "Suspectra: first screen" }).click();
  await button(page, "Projector").waitFor({ state: "detached" });
  assert.equal(await size(), normal);
});
