import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { launchFirefox } from "./other-browsers.mjs";
import { addNote, readView, saveReport, serve, tryToFetch } from "./share-support.mjs";
import { answerSays, openExample, openPage, rankingRows } from "./support.mjs";

/** Panes fill in one by one, so the view is read until it matches or time is up. */
async function assertViewBecomes(page, expected) {
  const deadline = Date.now() + 30_000;
  let view = await page.evaluate(readView);
  while (!isDeepStrictEqual(view, expected) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    view = await page.evaluate(readView);
  }
  assert.deepEqual(view, expected);
}

test("a report from Chromium shows the same view in Firefox, offline", async (t) => {
  const author = await openPage(t);
  await openExample(author, "A wrong discount");
  const marks = author.getByRole("group", { name: "Mark this line" });
  await marks.getByRole("button", { name: "Fine" }).click();
  await answerSays(author, "Start at pricing.py:14");
  await rankingRows(author).nth(2).click();
  await author.getByRole("tab", { name: "Tests" }).click();
  await author.getByRole("tabpanel").getByRole("searchbox").fill("discount");
  await addNote(author, "Rounds too early?");
  const report = await saveReport(t, author);
  const expected = await author.evaluate(readView);
  assert.ok(expected.fields.includes("Rounds too early?") && expected.fields.includes("discount"));

  const [proxy, server] = [await serve(t, ""), await serve(t, "")];
  const page = await (await launchFirefox(t, new URL(proxy.url))).newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => /^https?:/.test(request.url()) && problems.push(request.url()));
  await page.goto(report.url);
  await assertViewBecomes(page, expected);
  assert.deepEqual(problems, []);

  assert.equal(await page.evaluate(tryToFetch, server.url), "refused");
  assert.deepEqual(server.requests, []);
});
