// What the tests of sharing and storage have in common.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { addFiles, answerSays, file, openPage, PAGE_URL, rankingRows } from "./support.mjs";

export const RUN = {
  suspectra: 1,
  elements: [1, 2, 3].map((line) => `/home/lovelace/shop/cart.py:${line}`),
  sources: { "/home/lovelace/shop/cart.py": "total = 0\ntotal -= secret_rule()\nreturn total\n" },
  tests: [
    { name: "test_discount", outcome: "failed", covered: [0, 1, 2], message: "token-123" },
    { name: "test_empty", outcome: "passed", covered: [0, 2] },
    { name: "test_import", outcome: "passed", covered: [0] },
  ],
};

export async function openRun(page, run = RUN) {
  await addFiles(page, [file("nightly.json", run)]);
  await answerSays(page, "Start at");
}

export const noteField = (page) => page.getByRole("textbox", { name: "Note on this line" });

/** Writes a note on the selected line, and waits until the ranking shows it. */
export async function addNote(page, text) {
  await noteField(page).fill(text);
  await noteField(page).blur();
  await rankingRows(page).getByRole("img", { name: "Has a note" }).first().waitFor();
}

export async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "suspectra-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

export async function openShareDialog(page) {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await page.getByText("What goes in").waitFor();
}

/** Presses a button that downloads a file. */
export async function save(t, page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label, exact: true }).click(),
  ]);
  const path = join(await scratchFolder(t), download.suggestedFilename());
  await download.saveAs(path);
  return { path, url: pathToFileURL(path).href, text: await readFile(path, "utf8") };
}

export async function saveReport(t, page) {
  await openShareDialog(page);
  return save(t, page, "Save as HTML");
}

/** Serves one page on localhost, and lists the paths that were asked for. */
export async function serve(t, html, headers = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "content-type": "text/html", ...headers }).end(html);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

export async function servedPage(t) {
  const { url } = await serve(t, await readFile(new URL(PAGE_URL)));
  return openPage(t, { url });
}

export const recent = (page) => page.locator(".share-recent li");

/** Waits until the first screen lists this many analyses with a note, which shows that they are stored. */
export async function untilNotesAreStored(page, count = 1) {
  await page.getByRole("link", { name: "first screen" }).click();
  await recent(page)
    .filter({ hasText: "1 note" })
    .nth(count - 1)
    .waitFor();
  await page.getByRole("link", { name: "Back to" }).click();
}

export function warnsOnLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** In a page: whether a request gets through. */
export function tryToFetch(url) {
  return fetch(url, { mode: "no-cors" }).then(
    () => "sent",
    () => "refused",
  );
}

/** In a page: the text of everything that makes up the view. */
export function readView() {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
  return {
    title: document.title,
    answer: texts(".answer"),
    // How many rows are drawn beyond the window differs from browser to browser.
    ranking: texts(".ranking-pane [role=option]").slice(0, 10),
    marks: texts(".feedback-mark-list li"),
    selected: texts("[aria-selected=true]"),
    pressed: texts("[aria-pressed=true]"),
    fields: [...document.querySelectorAll("textarea, input[type=search], select")].map(
      (it) => it.value,
    ),
  };
}
