import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  addNote,
  noteField,
  openRun,
  recent,
  RUN,
  saveReport,
  scratchFolder,
  servedPage,
  untilNotesAreStored,
  warnsOnLeaving,
} from "./share-support.mjs";
import { addFiles, answerSays, assertAccessible, file, openPage } from "./support.mjs";

const status = (page, name) => page.getByRole("button", { name, exact: true });

async function newTab(page, url = page.url().split("#")[0]) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Waits, since the page also warns for a moment after any typing. */
function leavesQuietly(page) {
  const isQuiet = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
  return page.waitForFunction(isQuiet, null, { polling: 100 });
}

/** In a page: all that it can find in storage, as text. */
async function readStorage() {
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const found = [{ ...localStorage }, { ...sessionStorage }, history.state, window.name];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      found.push(await done(database.transaction(store).objectStore(store).getAll()));
    }
  }
  return JSON.stringify(found, (_, it) =>
    it instanceof ArrayBuffer ? new TextDecoder().decode(it) : it,
  );
}

test("from a file, work survives a reload, and another local file can read none of it", async (t) => {
  const page = await openPage(t);
  await openRun(page);
  await addNote(page, "Ask Grace");
  await untilNotesAreStored(page);
  await page.reload();
  assert.equal(await noteField(page).inputValue(), "Ask Grace");
  await status(page, "Kept in this tab").waitFor();
  assert.ok(await warnsOnLeaving(page));

  const tab = await newTab(page);
  await tab.getByText("1 analysis from other tabs").waitFor();
  assert.equal(await recent(tab).count(), 0);

  const other = join(await scratchFolder(t), "other.html");
  await writeFile(other, "<p>Another file");
  await page.goto(pathToFileURL(other).href);
  const visible = await page.evaluate(readStorage);
  assert.match(visible, /nonce/);
  assert.doesNotMatch(visible, /Grace|cart\.py|nightly|secret_rule|test_discount|storageKey/);
});

test("from a file, an analysis outlives its tab on request", async (t) => {
  const page = await openPage(t);
  await openRun(page);
  await addNote(page, "Ask Grace");
  await status(page, "Kept in this tab").click();
  await status(page, "Keep beyond this tab").click();
  await status(page, "Kept").waitFor();
  const tab = await newTab(page);
  await recent(tab).getByText("nightly.json").click();
  assert.equal(await noteField(tab).inputValue(), "Ask Grace");
});

test("from a server, analyses are listed, opened and cleared", async (t) => {
  const page = await servedPage(t);
  await openRun(page);
  await addNote(page, "Ask Grace");
  await untilNotesAreStored(page);
  const tab = await newTab(page);
  await recent(tab).waitFor();
  await assertAccessible(tab);
  await recent(tab).getByText("Start at cart.py:2").click();
  assert.equal(await noteField(tab).inputValue(), "Ask Grace");
  await page.close();

  await status(tab, "Kept").click();
  await status(tab, "Clear storage").click();
  await tab.getByText("has 1 note that no file holds").waitFor();
  await status(tab, "Delete").click();
  await status(tab, "Not kept").waitFor();
  assert.doesNotMatch(await tab.evaluate(readStorage), /nightly/);
  assert.equal(await noteField(tab).inputValue(), "Ask Grace");
  assert.ok(await warnsOnLeaving(tab));
});

test("two tabs on one analysis both keep their work", async (t) => {
  const page = await servedPage(t);
  await openRun(page);
  await status(page, "Kept").waitFor();
  const tab = await newTab(page);
  await recent(tab).getByText("nightly.json").click();
  await addNote(tab, "From the second tab");
  await untilNotesAreStored(tab);
  await addNote(page, "From the first tab");
  await untilNotesAreStored(page, 2);
  assert.match(await page.evaluate(readStorage), /first tab.*second tab|second tab.*first tab/);
});

test("changes to a report survive a reload, until the file is written again", async (t) => {
  const author = await openPage(t);
  await openRun(author);
  const report = await saveReport(t, author);
  const page = await openPage(t, { url: report.url });
  await status(page, "Not kept").waitFor();
  await addNote(page, "Ask Grace");
  await untilNotesAreStored(page);
  await page.reload();
  assert.equal(await noteField(page).inputValue(), "Ask Grace");
  await writeFile(report.path, report.text.replaceAll("cart.py", "till.py"));
  await page.reload();
  await answerSays(page, "Start at till.py:2");
});

test("forbidden storage is said, and nothing open is lost", async (t) => {
  const page = await servedPage(t);
  await page.evaluate(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await openRun(page);
  await page.getByText("does not allow storage").waitFor();
  await addNote(page, "Ask Grace");
  assert.ok(await warnsOnLeaving(page));
  assert.match((await saveReport(t, page)).text, /Ask Grace/);
  await leavesQuietly(page);
});

test("opening another analysis asks first, and the old one stays in storage as it was", async (t) => {
  const page = await openPage(t);
  await openRun(page);
  await leavesQuietly(page);
  await addNote(page, "Ask Grace");
  await page.getByRole("link", { name: "first screen" }).click();
  const other = file("other.json", { ...RUN, elements: ["a.c:1", "a.c:2", "a.c:3"] });

  await addFiles(page, [other]);
  await page.getByText("has 1 note that no file holds yet").waitFor();
  await status(page, "Cancel").click();
  await addFiles(page, [other]);
  await status(page, "Go on without saving").click();
  await answerSays(page, "Start at a.c:2");

  await page.getByRole("link", { name: "first screen" }).click();
  await recent(page).getByText("nightly.json").click();
  await answerSays(page, "Start at cart.py:2");
  assert.equal(await noteField(page).inputValue(), "Ask Grace");
});
