// Drives the built page, from disk, in the Chromium on PATH.
import assert from "node:assert/strict";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { launchChromium, PAGE_URL } from "./chromium.mjs";

export { PAGE_URL };

/** The path of a file under tests/fixtures. */
export function fixture(path) {
  return fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));
}

/** A file made of text or of a JSON value, for `addFiles`. */
export function file(name, content) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

let launched;
after(async () => (await launched)?.close());

/**
 * Opens the page in a fresh profile. The test fails if the page throws, logs an error or makes a
 * request. Other options go to Playwright's `newContext`.
 */
export async function openPage(t, { hash = "", url = PAGE_URL, browser, ...options } = {}) {
  browser ??= await (launched ??= launchChromium());
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const problems = [];
  context.on("weberror", (event) => problems.push(`threw: ${event.error().stack}`));
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`logged: ${message.text()}`);
  });
  context.on("request", (request) => {
    const isLocal = /^(blob|data):/.test(request.url()) || request.isNavigationRequest();
    if (!isLocal) problems.push(`requested: ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 20_000));
  await page.goto(url + hash);
  if (url === PAGE_URL) await page.locator(".app").waitFor();
  // A test that provokes a problem on purpose takes it out of this list.
  return Object.assign(page, { problems });
}

/** Gives paths or `file`s to the page's file picker. */
export async function addFiles(page, files) {
  await page.locator("input[type=file]").first().setInputFiles(files);
}

/** Gives a folder to the page's folder picker. */
export async function addFolder(page, path) {
  await page.locator("input[webkitdirectory]").first().setInputFiles(path);
}

/** Opens an example from the first screen by its title, and waits for the ranking. */
export async function openExample(page, title) {
  await page.getByRole("button", { name: title }).click();
  await rankingRows(page).first().waitFor();
}

export function rankingRows(page) {
  return page.getByRole("listbox", { name: "Ranking", exact: true }).getByRole("option");
}

/** Waits until the answer in words holds `text`, a string or a pattern. */
export async function answerSays(page, text) {
  await page.locator(".answer", { hasText: text }).waitFor();
}

/** Fails on any serious or critical finding of axe-core. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(serious, []);
}

/** Drops files or folders as a file manager would. */
export async function drop(page, files, at = { x: 300, y: 300 }) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, ...at, data });
    if (type === "dragEnter") await page.locator(".drop-overlay").waitFor();
  }
}
