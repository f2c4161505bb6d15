// Experiments in the page, and in a report that is passed on.
import assert from "node:assert/strict";
import { test } from "node:test";

import { saveReport } from "./share-support.mjs";
import { answerSays, assertAccessible, openExample, openPage, rankingRows } from "./support.mjs";

const SENTENCE =
  "With >= in place of > here, all 3 failing tests pass, and none of the 9 others breaks.";

async function assertShown(page) {
  await answerSays(page, "payslip.py:11");
  await answerSays(page, SENTENCE);
  assert.equal(await page.locator(".lead ins").textContent(), "+ is_senior = years >= 5");
  await rankingRows(page).first().getByLabel("A change here helps").waitFor();
}

test("the example's tie is split, each line has its experiments, and they travel", async (t) => {
  const page = await openPage(t);
  await openExample(page, "A long tie");
  await assertShown(page);
  await assertAccessible(page);

  await rankingRows(page).filter({ hasText: "payslip.py:9" }).click();
  await page.getByRole("button", { name: /^Show all \d+/ }).click();
  assert.ok((await page.locator(".findings li").count()) > 3);
  assert.equal(await page.locator(".lead").count(), 0);

  await rankingRows(page).first().click();
  await assertShown(await openPage(t, { url: (await saveReport(t, page)).url }));
});
