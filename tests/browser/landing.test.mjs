// Getting files in, and what happens when that goes wrong.
import assert from "node:assert/strict";
import { cp, mkdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import {
  addNote,
  noteField,
  saveReport,
  scratchFolder,
  serve,
  servedPage,
  tryToFetch,
} from "./share-support.mjs";
import {
  addFiles,
  addFolder,
  answerSays,
  assertAccessible,
  file,
  drop,
  fixture,
  openExample,
  openPage,
  PAGE_URL,
  rankingRows,
} from "./support.mjs";

const SHOP = fixture("samples/python-pytest-cov");

function run(name, tests, elements = ["a.c:1", "a.c:2", "a.c:3"]) {
  return file(name, { suspectra: 1, elements, tests });
}

const FIRST_RUN = run("first.json", [
  { name: "t1", outcome: "failed", covered: [0, 1] },
  { name: "t2", outcome: "passed", covered: [0, 2] },
]);

/** The shop's folder, with a failing run inside a dependency that must not be read. */
async function project(t) {
  const folder = await scratchFolder(t);
  await cp(SHOP, folder, { recursive: true, filter: (path) => !path.includes("expected") });
  await mkdir(join(folder, "node_modules/other"), { recursive: true });
  await writeFile(join(folder, "node_modules/other/run.json"), FIRST_RUN.buffer);
  return folder;
}

test("the page, built for release, is at most 3.5 MB", async () => {
  const { size } = await stat(new URL(PAGE_URL));
  assert.ok(size <= 3_500_000, `It is ${size} bytes.`);
});

test("coverage and results put the faulty line first, whichever comes first", async (t) => {
  const page = await openPage(t);
  await addFiles(page, join(SHOP, "junit.xml"));
  await answerSays(page, "no ranking yet");
  await addFiles(page, join(SHOP, "coverage.json"));
  await answerSays(page, "Start at pricing.py:15");
  assert.match(await rankingRows(page).first().innerText(), /^1\s+pricing\.py:15/);
});

test("every example opens in one click and ranks", async (t) => {
  const page = await openPage(t);
  const titles = await page.locator("button.landing-card strong").allInnerTexts();
  assert.ok(titles.length >= 3);
  for (const title of titles) {
    await openExample(page, title);
    assert.equal(await page.title(), `${title} · Suspectra`);
    await page.getByRole("link", { name: "first screen" }).click();
  }
});

for (const [way, give] of [
  ["dropped", (page, folder) => drop(page, [folder])],
  ["picked", addFolder],
]) {
  test(`a ${way} project folder brings its source and leaves its dependencies`, async (t) => {
    const page = await openPage(t);
    await give(page, await project(t));
    await answerSays(page, /^3 of \d+ tests fail. Start at pricing.py:15/);
    assert.match(await page.locator(".source-selected").innerText(), /total -= total/);
  });
}

test("a dropped folder is read through entries where there are no handles, as in Firefox", async (t) => {
  const page = await servedPage(t);
  await page.evaluate(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await drop(page, [await project(t)]);
  await answerSays(page, /^3 of \d+ tests fail. Start at pricing.py:15/);
});

test("pasted text is read like a file", async (t) => {
  const page = await openPage(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("heading", { level: 1 }).click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), FIRST_RUN.buffer.toString());
  await page.keyboard.press("ControlOrMeta+v");
  await answerSays(page, "Start at a.c:2");
});

test("tests added later re-rank, and the selection stays on its line", async (t) => {
  const page = await openPage(t);
  await addFiles(page, FIRST_RUN);
  await rankingRows(page).filter({ hasText: "a.c:3" }).click();
  const failures = ["t3", "t4", "t5"].map((name) => ({ name, outcome: "failed", covered: [0] }));
  await addFiles(page, run("later.json", failures, ["_.c:1", "a.c:3"]));
  await answerSays(page, "4 of 5 tests fail. Start at _.c:1");
  await page.getByRole("option", { name: "a.c:3", selected: true }).waitFor();
});

test("a user's own files do not join an example", async (t) => {
  const page = await openPage(t);
  await openExample(page, "A wrong discount");
  await addFiles(page, FIRST_RUN);
  await answerSays(page, "1 of 2 tests fails");
});

test("a bad file gets its reason on the page, and what was loaded stays", async (t) => {
  const page = await openPage(t);
  const broken = file("broken.json", '{"suspectra": 1, "elements": [');
  await addFiles(page, broken);
  await page.getByRole("alert").filter({ hasText: "broken.json" }).waitFor();
  await addFiles(page, FIRST_RUN);
  await answerSays(page, "Start at a.c:2");
  await addFiles(page, broken);
  await page.getByRole("alert").filter({ hasText: "broken.json" }).waitFor();
  assert.equal(await rankingRows(page).count(), 3);
});

test("a refusal comes into sight, wherever the page was scrolled to", async (t) => {
  const page = await openPage(t, { viewport: { width: 390, height: 700 } });
  await page.getByRole("tabpanel").scrollIntoViewIfNeeded();
  await addFiles(page, file("notes.txt", "Nothing of use"));
  await page.getByRole("alert").waitFor();
  await page.waitForFunction(
    () => document.querySelector("[role=alert]").getBoundingClientRect().top > -1,
  );
});

test("a new analysis of the same code shows nothing that was typed in the last", async (t) => {
  const page = await openPage(t);
  await addFiles(page, FIRST_RUN);
  await addNote(page, "About the first run");
  await saveReport(t, page);
  const tests = [{ name: "again", outcome: "failed", covered: [1] }];
  const path = join(await scratchFolder(t), "second.json");
  await writeFile(path, run("second.json", tests).buffer);
  await drop(page, [path], { x: 300, y: 820 });
  await page.getByRole("option", { name: "again" }).waitFor();
  assert.equal(await noteField(page).inputValue(), "");
});

test("a run with no failing test says so, and can still be browsed", async (t) => {
  const page = await openPage(t);
  await addFiles(page, run("green.json", [{ name: "t1", outcome: "passed", covered: [0] }]));
  await page.getByText("No test fails").waitFor();
  await page.getByRole("tab", { name: "Tests" }).click();
  await page.getByRole("option", { name: "t1" }).waitFor();
});

test("the policy stops requests from the page and from its worker", async (t) => {
  const { url, requests } = await serve(t, "");
  const page = await openPage(t);
  await openExample(page, "A wrong discount");
  assert.deepEqual(page.problems, []);
  for (const scope of [page, page.workers()[0]]) {
    assert.equal(await scope.evaluate(tryToFetch, url), "refused");
  }
  assert.deepEqual(requests, []);
  await page.close();
  page.problems.length = 0;
});

test("the chosen colours survive a reload", async (t) => {
  const page = await openPage(t, { colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole("button", { name: "Use dark colours" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Use light colours" }).waitFor();
  assert.notEqual(await background(), light);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the first screen is accessible in ${colorScheme}, with a recipe to copy`, async (t) => {
    const page = await openPage(t, { colorScheme });
    await page.getByRole("tab", { name: "Go", exact: true }).click();
    assert.match(await page.getByRole("tabpanel").innerText(), /-coverprofile/);
    await assertAccessible(page);
  });
}
