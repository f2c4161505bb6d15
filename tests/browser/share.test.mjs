import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as share from "./share-support.mjs";
import {
  addNote,
  noteField,
  openRun,
  openShareDialog,
  save,
  saveReport,
} from "./share-support.mjs";
import { addFiles, answerSays, assertAccessible, file, fixture } from "./support.mjs";
import { openPage, PAGE_URL, rankingRows } from "./support.mjs";

async function annotatedRun(t, options) {
  const page = await openPage(t, options);
  await openRun(page);
  await addNote(page, "Ask Grace");
  return page;
}

test("a report opens by itself and as an input, and can be shared on", async (t) => {
  const report = await saveReport(t, await annotatedRun(t));
  assert.doesNotMatch(report.text, /lovelace/);

  const opened = await openPage(t, { url: report.url });
  await answerSays(opened, "Start at cart.py:2");
  assert.equal(await noteField(opened).inputValue(), "Ask Grace");
  assert.equal(await opened.title(), "nightly.json · Suspectra");
  const again = await saveReport(t, opened);
  assert.equal(again.text, report.text);

  const page = await openPage(t);
  await addFiles(page, [again.path]);
  assert.equal(await noteField(page).inputValue(), "Ask Grace");
});

for (const colorScheme of ["light", "dark"]) {
  test(`the dialog shows what goes in, and leaves out what is unticked (${colorScheme})`, async (t) => {
    const page = await annotatedRun(t, { colorScheme });
    await openShareDialog(page);
    await page.getByText("Only the files that coverage refers to").click();
    await page.getByRole("dialog").getByText("shop/cart.py").waitFor();
    await assertAccessible(page);
    const secrets = {
      "Source code": "secret_rule",
      "Failure messages": "token-123",
      Notes: "Ask Grace",
    };
    for (const [name, secret] of Object.entries(secrets)) {
      assert.ok((await save(t, page, "JSON")).text.includes(secret));
      await page.getByRole("checkbox", { name }).uncheck();
    }
    const { text } = await save(t, page, "Save as HTML");
    for (const secret of Object.values(secrets)) assert.ok(!text.includes(secret), secret);
  });
}

test("the ranking is saved as CSV, Markdown and SARIF", async (t) => {
  const page = await annotatedRun(t);
  await openShareDialog(page);
  assert.match((await save(t, page, "CSV")).text, /^rank,.*\n1,shop\/cart.py:2,/);
  assert.match((await save(t, page, "Markdown")).text, /\| 1 \| `shop\/cart.py:2` \|/);
  const [first] = JSON.parse((await save(t, page, "SARIF")).text).runs[0].results;
  assert.equal(first.locations[0].physicalLocation.region.startLine, 2);
});

test("a link carries the analysis, and no server sees it", async (t) => {
  const server = await share.serve(t, await readFile(new URL(PAGE_URL)));
  const page = await annotatedRun(t, { url: `${server.url}?token=1` });
  await openShareDialog(page);
  const field = page.getByRole("textbox", { name: "Link" });
  await page.waitForFunction((input) => input.value, await field.elementHandle());
  const link = await field.inputValue();

  const opened = await openPage(t, { url: link });
  assert.equal(await noteField(opened).inputValue(), "Ask Grace");
  assert.deepEqual(server.requests, ["/?token=1", "/"]);
  const cut = await openPage(t, { url: link.slice(0, -20) });
  await cut.getByText("The link is incomplete or damaged").waitFor();
});

test("with scripts blocked, a report shows the answer, the ranking and the source", async (t) => {
  const report = await saveReport(t, await annotatedRun(t));
  const page = await openPage(t, { url: report.url, javaScriptEnabled: false });
  const shown = await page.locator("body").innerText();
  for (const text of ["1 of 3 tests fails. Start at cart.py:2", "token-123", "Ask Grace"]) {
    assert.ok(shown.includes(text), text);
  }
  assert.match(await page.locator("mark").innerText(), /secret_rule/);
});

test("on a server that forbids WebAssembly, the report stays readable", async (t) => {
  const report = await saveReport(t, await annotatedRun(t));
  const policy = { "content-security-policy": "script-src 'unsafe-inline'" };
  const page = await openPage(t, { url: (await share.serve(t, report.text, policy)).url });
  await page.locator(".report-answer", { hasText: "Start at cart.py:2" }).waitFor();
  await page.getByText("WebAssembly is blocked here").waitFor();
  await page.close();
  page.problems.length = 0;
});

test("a report forbids requests, with the page in it and without", async (t) => {
  const server = await share.serve(t, "");
  const live = await saveReport(t, await annotatedRun(t));
  for (const url of [live.url, pathToFileURL(fixture("saved/v1.html")).href]) {
    const page = await openPage(t, { url });
    await page.locator(url === live.url ? ".answer" : ".report").waitFor();
    assert.deepEqual(page.problems, []);
    for (const scope of [page, ...page.workers()]) {
      assert.equal(await scope.evaluate(share.tryToFetch, server.url), "refused");
    }
    await page.close();
    page.problems.length = 0;
  }
  assert.deepEqual(server.requests, []);
});

test("markup in names, source and notes stays text in a report", async (t) => {
  const markup =
    '</script></title><!--<script>document.title="ran"</script><img src=x id=injected>';
  const page = await openPage(t);
  await openRun(page, {
    suspectra: 1,
    elements: ["<img id=injected>.c:1"],
    sources: { "<img id=injected>.c": markup },
    tests: [{ name: markup, outcome: "failed", covered: [0], message: markup }],
  });
  await addNote(page, markup);
  const { url } = await saveReport(t, page);
  const still = await openPage(t, { url, javaScriptEnabled: false });
  assert.equal(await still.locator(".report-note").innerText(), markup);
  const live = await openPage(t, { url });
  assert.equal(await noteField(live).inputValue(), markup);
  for (const opened of [still, live]) assert.equal(await opened.locator("#injected").count(), 0);
});

test("a report with no page in it opens in the page, on its view", async (t) => {
  const page = await openPage(t);
  await addFiles(page, [fixture("saved/v1.html")]);
  await rankingRows(page).first().waitFor();
  await page.getByRole("tab", { name: "Tests", selected: true }).waitFor();
  assert.equal(await page.title(), "Middle · Suspectra");
});

test("a file from a newer version says so", async (t) => {
  const page = await openPage(t);
  await addFiles(page, [file("new.json", { format: "suspectra-analysis", version: 999 })]);
  await page.getByText("saved by a newer Suspectra").waitFor();
});
