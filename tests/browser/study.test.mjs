import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { addFiles, assertAccessible, file, openPage } from "./support.mjs";

/** Lines 2 and 3 tie behind line 1 under Ochiai. */
function knownFault(name, fault) {
  return file(name, {
    suspectra: 1,
    elements: ["a.c:1", "a.c:2", "a.c:3", "a.c:4"],
    tests: [
      { name: "t1", outcome: "failed", covered: [0, 1, 2] },
      { name: "t2", outcome: "passed", covered: [1, 2, 3] },
    ],
    faults: [[fault]],
  });
}

async function saved(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return readFile(await download.path(), "utf8");
}

test("a study judges dropped cases, names those it cannot, and saves its figures", async (t) => {
  const page = await openPage(t, { hash: "#study" });
  await page.getByRole("heading", { name: "Drop cases here" }).waitFor();
  await addFiles(page, [knownFault("p-1.json", 1), file("<b>cut.json", '{"suspectra": 1, "el')]);
  await page.getByText("2.50 with Ochiai").waitFor();
  await page.getByRole("listitem").filter({ hasText: "<b>cut.json" }).waitFor();
  assert.ok(
    await page.locator(".study-plot img").evaluate((img) => img.decode().then(() => img.width)),
  );
  await assertAccessible(page);

  await page.getByRole("combobox", { name: "Add a technique" }).selectOption("ochiai");
  await page.getByRole("combobox", { name: "Ties" }).selectOption("worst");
  await page.getByText("lines read: 3.00 with Ochiai.").waitFor();
  assert.match(await saved(page, "Save as CSV: Each case"), /^cases,Ochiai,p-1,1,3,75,2$/m);
  assert.match(await saved(page, /Save as SVG/), /^<svg.*Cumulative EXAM/s);
});
