import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  addFiles,
  addFolder,
  answerSays,
  assertAccessible,
  file,
  fixture,
  openPage,
  rankingRows,
} from "./support.mjs";

const REFUSED = {
  "python-no-contexts": "--cov-context=test",
  "python-314-sysmon": "Record again with COVERAGE_CORE=ctrace",
};

/** A copy of a sample without the files that hold its answers. */
function sampleFolder(t, name) {
  const scratch = mkdtempSync(join(tmpdir(), "suspectra-"));
  t.after(() => rmSync(scratch, { recursive: true }));
  const filter = (path) => !/\/(expected|unfiltered)[^/]*$/.test(path);
  cpSync(fixture(`samples/${name}`), join(scratch, name), { recursive: true, filter });
  return join(scratch, name);
}

for (const name of readdirSync(fixture("samples"))) {
  const answers = fixture(`samples/${name}/expected.json`);
  if (name in REFUSED) {
    test(`${name} is refused with the right advice`, async (t) => {
      const page = await openPage(t);
      await addFolder(page, sampleFolder(t, name));
      await page.getByRole("alert").filter({ hasText: REFUSED[name] }).waitFor();
      assert.equal(await rankingRows(page).count(), 0);
    });
  } else if (existsSync(answers)) {
    test(`${name}, given whole, shows its fault near the top`, async (t) => {
      const { passed, failed, fault } = JSON.parse(readFileSync(answers, "utf8"));
      const page = await openPage(t);
      await addFolder(page, sampleFolder(t, name));
      await answerSays(page, `${failed} of ${failed + passed} tests fail`);
      const top = (await rankingRows(page).allTextContents()).slice(0, 5);
      assert.ok(
        top.some((row) => row.includes(fault.split("/").at(-1))),
        top.join("\n"),
      );
    });
  }
}

test("on a phone, the import summary and every tab are in sight", async (t) => {
  const page = await openPage(t, { viewport: { width: 360, height: 740 } });
  await addFolder(page, sampleFolder(t, "js-jest-istanbul"));
  const scrollsSideways = (element) => element.scrollWidth > element.clientWidth;
  assert.equal(await page.getByRole("tablist", { name: "Views" }).evaluate(scrollsSideways), false);
  await page.getByRole("button", { name: "Import summary" }).click();
  const dialog = page.getByRole("dialog");
  for (const name of ["Files", "Tests"]) {
    await dialog.getByRole("tab", { name }).click();
    const table = dialog.getByRole("group", { name, exact: true });
    assert.equal(await table.evaluate(scrollsSideways), false, name);
  }
});

const ran = (line) => `SF:a.c\nDA:1,${+(line === 1)}\nDA:2,${+(line === 2)}\nend_of_record\n`;

test("a join is repaired from the import summary, and the repair is undone", async (t) => {
  const page = await openPage(t);
  const results = file("results.csv", "test,outcome\nbad,failed\ngood,passed\n");
  await addFiles(page, [file("1.info", ran(1)), file("2.info", ran(2)), results]);
  await page.getByRole("button", { name: "Review" }).first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("The coverage of").selectOption("2");
  await dialog.getByLabel("belongs to the test").fill("bad");
  await assertAccessible(page);
  await dialog.getByRole("button", { name: "Tie" }).click();
  await answerSays(page, "a.c:2");

  await dialog.getByLabel("Outcome of 1").selectOption("failed");
  await dialog.getByLabel("Use bad").click();
  await answerSays(page, "a.c:1");
  await dialog.getByRole("tab", { name: "Your changes (3)" }).click();
  await dialog.getByRole("button", { name: "Undo: 1 counts as failed" }).click();
  await dialog.getByRole("button", { name: "Undo: The test bad is left out" }).click();
  await answerSays(page, "a.c:2");
});

test("a bad file is named on the page, and what was loaded stays", async (t) => {
  const page = await openPage(t);
  await addFolder(page, sampleFolder(t, "python-pytest-cov"));
  await answerSays(page, "pricing.py:15");
  await addFiles(page, [file("more.json", '{"suspectra": 1,\n"elements": [')]);
  await page.getByRole("alert").filter({ hasText: "more.json, line 2" }).waitFor();
  await answerSays(page, "pricing.py:15");

  await page.getByRole("button", { name: "Import summary" }).click();
  await page.getByRole("cell", { name: "the JSON ends too early" }).waitFor();
  await assertAccessible(page);
});

test("test code is hidden, with a count and a switch", async (t) => {
  const page = await openPage(t);
  const tests = [{ name: "t", outcome: "failed", covered: [0, 1] }];
  await addFiles(page, [
    file("run.json", { suspectra: 1, elements: ["a.c:1", "tests/t.c:1"], tests }),
  ]);
  await answerSays(page, "a.c:1");
  assert.equal(await rankingRows(page).count(), 1);
  await page.getByLabel("Rank 1 line of test and third-party code too").click();
  await rankingRows(page).filter({ hasText: "t.c:1" }).waitFor();
});

test("a matrix that is streamed in gives its counts, and a bad row in it is named", async (t) => {
  const row = (nth) => `${nth % 2} ${"0 ".repeat(999)}${nth === 8999 ? "-" : "+"}`;
  const matrix = Array.from({ length: 9000 }, (_, nth) => row(nth)).join("\n");
  const spectra = Array.from({ length: 1000 }, (_, line) => `a.c:${line + 1}\n`).join("");
  const page = await openPage(t);
  await addFiles(page, [file("matrix", matrix), file("spectra", spectra)]);
  await answerSays(page, /a\.c:1.*4,499 of 8,999 passing/s);
  await addFiles(page, [file("matrix.txt", `${matrix}\n1 0 +`)]);
  await page.getByRole("alert").filter({ hasText: "matrix.txt, line 9001" }).waitFor();
});
