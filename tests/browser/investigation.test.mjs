// The steps after the first ranking: record again, change your mind, send it on, get it back.
import assert from "node:assert/strict";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromiumWithProfile } from "./chromium.mjs";
import {
  addNote,
  noteField,
  openRun,
  openShareDialog,
  RUN,
  save,
  saveReport,
  scratchFolder,
  serve,
} from "./share-support.mjs";
import {
  addFiles,
  addFolder,
  answerSays,
  assertAccessible,
  drop,
  file,
  fixture,
  openExample,
  openPage,
  PAGE_URL,
  rankingRows,
} from "./support.mjs";

const sample = (name, ...files) => files.map((it) => fixture(`samples/${name}/${it}`));
const SHOP = fixture("samples/python-pytest-cov");
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const notice = (page, text) => page.locator(".notice", { hasText: text });
const selected = (page, text) =>
  page.locator(".ranking-pane [aria-selected=true]", { hasText: text });

async function openShop(t) {
  const page = await openPage(t);
  await addFolder(page, SHOP);
  await answerSays(page, "3 of 10 tests fail");
  return page;
}

async function reloadOnceStored(page) {
  await page.waitForTimeout(1000);
  await page.reload();
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

test("the first view has the failure and the functions, and f works down the list", async (t) => {
  const page = await openShop(t);
  const failure = page.getByRole("region", { name: "Failure" });
  assert.match(await failure.innerText(), /test_bulk[^]*Expected\s+900\s+Actual\s+945/);
  assert.match(await page.locator(".ranking-heading").first().innerText(), /line_total[^]*9\d%/);
  await assertAccessible(page);

  await button(failure, "Beside a passing test").click();
  await page.getByRole("button", { name: "TestCoupons::test_small" }).waitFor();
  await page.locator(".cm-line.source-run-by-failing", { hasText: "total // 20" }).waitFor();
  assert.equal(await page.locator(".cm-line.source-run-by-failing").count(), 1);
  await page.keyboard.press("Escape");

  for (const layout of ["Flat list", "By function"]) {
    await page.getByText(layout).click();
    for (const [key, line] of Object.entries({ f: 14, j: 13, u: 15 })) {
      await page.keyboard.press(key);
      await selected(page, `pricing.py:${line}`).waitFor();
    }
  }
});

test("a dropped green run replaces the red one, says what was fixed, and is undone", async (t) => {
  const [page, folder] = [await openPage(t), await scratchFolder(t)];
  await cp(SHOP, folder, { recursive: true, filter: (path) => !path.includes("expected") });
  await drop(page, [folder]);
  await answerSays(page, "3 of 10 tests fail");
  await addNote(page, "5%, not 10%");
  const results = join(folder, "junit.xml");
  await writeFile(
    results,
    (await readFile(results, "utf8")).replace(/<failure.*?<\/failure>/gs, ""),
  );
  await drop(page, [folder]);
  await answerSays(page, "No test fails");
  await notice(page, "Fixed: 3 tests").waitFor();

  await button(page, "Undo").dblclick();
  await answerSays(page, "3 of 10 tests fail");
  assert.equal(await noteField(page).inputValue(), "5%, not 10%");
  await page.keyboard.press("Control+Shift+Z");
  await answerSays(page, "No test fails");
});

test("a note follows its line into a new run, and Compare has both runs' numbers", async (t) => {
  const page = await openPage(t);
  await openRun(page);
  await addNote(page, "Too generous");
  const [[path, source]] = Object.entries(RUN.sources);
  const elements = [4, 5, 6].map((line) => `${path}:${line}`);
  await addFiles(page, [
    file("nightly.json", { ...RUN, elements, sources: { [path]: "\n\n\n" + source } }),
  ]);
  await answerSays(page, "1 of 3 tests fails. Start at cart.py:5");
  await notice(page, "Still failing: 1 test").waitFor();
  assert.equal(await noteField(page).inputValue(), "Too generous");
  await button(page, "See what moved").click();
  assert.match(await page.locator(".compare-slopes").innerText(), /cart\.py:2[^]*cart\.py:5/);
});

test("following a refusal's advice gives a ranking, and a refused run costs nothing", async (t) => {
  const page = await openPage(t);
  await addFolder(page, fixture("samples/python-314-sysmon"));
  await notice(page, "COVERAGE_CORE=ctrace").waitFor();
  await addFiles(page, sample("python-314-ctrace", "coverage.json", "junit.xml"));
  await answerSays(page, "3 of 10 tests fail. Start at pricing.py:15");
  await addFiles(page, sample("python-314-sysmon", "coverage.json", "junit.xml"));
  await notice(page, "only to the first test").waitFor();
  await answerSays(page, "3 of 10 tests fail. Start at pricing.py:15");
});

test("a paste selects a line, opens another project's link, or changes nothing", async (t) => {
  const page = await openShop(t);
  await openShareDialog(page);
  await page.waitForFunction(() => document.querySelector("[aria-label=Link]")?.value);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  await paste(page, "pricing.py:13");
  await selected(page, "pricing.py:13").waitFor();
  await paste(page, "pricing.py:99");
  await notice(page, "Nothing was added").waitFor();
  await page.locator(".cm-line", { hasText: "total // 20" }).waitFor();

  await addFolder(page, fixture("samples/js-jest-istanbul"));
  await button(page, "Open it by itself").click();
  await answerSays(page, "pricing.js:11");
  await paste(page, link);
  await answerSays(page, "3 of 10 tests fail. Start at pricing.py:15");
});

test("files join an example", async (t) => {
  const page = await openPage(t);
  await openExample(page, "A wrong discount");
  const tests = [{ name: "more", outcome: "passed", covered: [0] }];
  await addFiles(page, [file("more.json", { suspectra: 1, elements: ["src/cart.py:6"], tests })]);
  await answerSays(page, "3 of 11 tests fail");
});

test("ties and left-out code can be undone after a reload", async (t) => {
  const page = await openPage(t);
  const results = await readFile(join(SHOP, "junit.xml"), "utf8");
  const coverage = await readFile(join(SHOP, "coverage.json"), "utf8");
  await addFiles(page, [
    file("coverage.json", coverage),
    file(
      "junit.xml",
      results.replace("test_small", "renamed").replace(/<testcase[^>]*no_source[^>]*>/, ""),
    ),
  ]);
  await button(page, "Review").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("belongs to the test").fill("renamde");
  await button(dialog, "Tie").click();
  await dialog.locator("input[list]:invalid").waitFor();
  const name = await dialog.getByRole("cell", { name: /^[^ ]*renamed$/ }).innerText();
  await dialog.getByLabel("belongs to the test").fill(name);
  await button(dialog, "Tie").click();
  await dialog.getByRole("tab", { name: "Your changes (1)" }).click();
  await dialog.getByLabel("Leave out the code in").fill("pricing.py");
  await button(dialog, "Leave out").click();
  await answerSays(page, "cart.py");

  await reloadOnceStored(page);
  await answerSays(page, "cart.py");
  assert.equal(await notice(page, "renamed").count(), 0);
  await page.getByRole("button", { name: /^Changes/ }).click();
  await page.getByRole("button", { name: "Undo: The code in pricing.py" }).click();
  await answerSays(page, "pricing.py:15");
  await page.getByRole("button", { name: "Undo: The coverage of" }).click();
  await notice(page, "renamed").waitFor();
});

test("an entered outcome can be undone, and gives way to results", async (t) => {
  const page = await openPage(t);
  await addFiles(page, join(SHOP, "coverage.json"));
  await page.getByRole("tab", { name: "Tests" }).click();
  await page.getByRole("option", { name: "TestCart::test_bulk" }).click();
  const passed = page.getByRole("button", { name: /^Passed/ });
  await passed.click();
  await answerSays(page, "No test fails");
  await button(page, "Undo the last step").click();
  await passed.click();
  await answerSays(page, "No test fails");
  await addFiles(page, join(SHOP, "junit.xml"));
  await answerSays(page, "3 of 10 tests fail");
  await notice(page, "The results count now").waitFor();
});

test("a group keeps the verdict that it was last given, in a replay too", async (t) => {
  const page = await openPage(t);
  await openExample(page, "No expected outputs");
  const saveGroup = async (verdict) => {
    await page.getByRole("tab", { name: "Groups" }).click();
    await button(page, "Edit").click();
    if (verdict) await page.getByRole("dialog").getByText(verdict, { exact: true }).click();
    await button(page, "Save").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.getByRole("tab", { name: "Run next" }).click();
  };
  await page.getByRole("tab", { name: "Run next" }).click();
  await button(page, "Replay from one failure").click();
  await saveGroup();
  await button(page, "End the replay").click();
  await answerSays(page, "7 of 60");

  await saveGroup("Not checked");
  await answerSays(page, "6 of 59");
  await page.getByRole("button", { name: /^Violated/ }).click();
  await answerSays(page, "7 of 60");
  await saveGroup("Satisfied");
  await answerSays(page, "6 of 60");
});

test("a colleague's note and mark stand beside one's own, and the report is small", async (t) => {
  const [own, theirs] = [await openPage(t), await openPage(t)];
  for (const [page, note, mark] of [
    [own, "Mine", "The fault"],
    [theirs, "Theirs", "Near the fault"],
  ]) {
    await openRun(page);
    await addNote(page, note);
    await button(page, mark).click();
    await page.locator("[aria-pressed=true]", { hasText: mark }).waitFor();
  }
  const report = await saveReport(t, theirs);
  await addFiles(own, report.path);
  await notice(own, "differs from yours").waitFor();
  await own.getByText("An added report marks it as near the fault").waitFor();
  await addNote(own, "Mine, at length");
  await reloadOnceStored(own);
  assert.equal(await noteField(own).inputValue(), "Mine, at length");
  assert.equal(await own.getByRole("textbox", { name: "Another note" }).inputValue(), "Theirs");

  await theirs.goto(report.url + "#classroom");
  await theirs.getByText("Drop coverage and test results here").waitFor();
  assert.ok(
    Buffer.byteLength(report.text) <= 2_000_000,
    `It is ${Buffer.byteLength(report.text)} bytes.`,
  );
});

test("Share keeps the keys after a save, and what was left out after a reload", async (t) => {
  const page = await openShop(t);
  await openShareDialog(page);
  await page.getByRole("checkbox", { name: "Source code" }).uncheck();
  await save(t, page, "CSV");
  await page.keyboard.press("j");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await selected(page, "pricing.py:15").waitFor();
  await reloadOnceStored(page);
  await openShareDialog(page);
  assert.equal(await page.getByRole("checkbox", { name: "Source code" }).isChecked(), false);
});

test("clearing the storage asks about another tab's work, and that tab learns of it", async (t) => {
  const page = await openPage(t);
  await openRun(page);
  await addNote(page, "Keep me");
  const other = await page.context().newPage();
  await other.goto(PAGE_URL);
  await button(other, "Clear storage").click();
  await other.getByText("Other tabs keep 1 analysis").waitFor();
  await button(other, "Delete").click();
  await button(page, "Not kept").waitFor();
  await notice(page, "Another tab deleted").waitFor();
});

test("after a restart of the browser, a report offers the work that was kept for it", async (t) => {
  const { url } = await serve(t, (await saveReport(t, await openShop(t))).text);
  const profile = await scratchFolder(t);
  const visit = async (work) => {
    const browser = await launchChromiumWithProfile(profile);
    const page = await browser.newPage();
    await page
      .goto(url)
      .then(() => work(page))
      .finally(() => browser.close());
  };
  await visit(async (page) => {
    await addNote(page, "From yesterday");
    await button(page, "Kept").waitFor();
  });
  await visit(async (page) => {
    await notice(page, "1 note").waitFor();
    await button(page, "Continue with it").click();
    await rankingRows(page).getByRole("img", { name: "Has a note" }).waitFor();
    assert.equal(await noteField(page).inputValue(), "From yesterday");
  });
});
