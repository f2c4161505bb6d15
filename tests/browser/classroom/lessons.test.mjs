import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertAccessible } from "../support.mjs";
import { button, openRoom, write } from "./support.mjs";

const postage = await readFile(
  new URL("../../../www/classroom/programs/postage/program.js", import.meta.url),
  "utf8",
);

const relation = (followUp, holds) => `relation("mine", {
  followUps: ({ input: [x] }) => [[${followUp}]],
  holds: ({ output: a }, { output: b }) => Math.abs(${holds}) < 1e-9,
});`;

// `predict` is a wrong prediction and the right one. Each try is an answer and what it must be told.
const LESSONS = {
  ranking: {
    predict: ["Line 3", "Line 11"],
    tries: [
      ["1, 2", /Write 3 values/],
      ["1, 5, 9", /Not yet.*line 10 stays at 0.707/],
      ["9, 1, 2", /Right.*line 10 goes from 0.707 to 0.632/],
    ],
  },
  formulas: {
    predict: ["Line 20", "Line 16"],
    tries: [
      ["ef +* 2", /formula/i],
      ["ef / (ef + ep)", /Not yet.*puts line 16 first/],
      ["ef - ep / 10", /Right/],
    ],
  },
  ties: {
    predict: ["1", "3.5"],
    tries: [
      ["4, 4, 4", /Not yet.*before it got to line 15/],
      ["5, 12, 13", /Not yet.*fails/],
      ["4, 5, 8", /Right.*from 1.000 to 0.866/],
    ],
  },
  relations: {
    predict: ["Both", "Only triple"],
    editor: "Your relation",
    tries: [
      [relation("x +", "a"), /Line 2: Syntax error/],
      [relation("x + 1", "a - b"), /Not yet.*not a law/],
      [relation("x + 2 * Math.PI", "a - b"), /Not yet.*true law/],
      [relation("x + Math.PI / 2", "a * a + b * b - 1"), /Right.*line 21 first/],
    ],
  },
  feedback: {
    predict: ["6, 4, 9", "7, 3, 5"],
    action: "Run this test",
    tries: [
      ["8, true, true, true", /After 1 test/],
      ["9, true, true, true", /After 2 tests/],
      ["6, true, true, true", /Not yet.*After 3 tests/],
      ["7, true, false, true", /Right.*line 11 is first/],
    ],
  },
  "several-faults": {
    predict: ["Ahead of line 5", "Behind line 5"],
    editor: "Your repair",
    tries: [
      [postage.replace("250", "200"), /Not yet.*points at line 16/],
      [postage.replace("250", "200").replace("-= 150", "+= 150"), /Right/],
    ],
  },
  judging: {
    predict: ["Wong 1", "Ochiai"],
    tries: [
      ["50", /Not yet/],
      // Lines 14 to 16 are ahead and lines 7 and 8 tie, so 3 + 1.5 of 13 lines are read.
      ["35%", /Right.*4.5 of 13 lines/],
    ],
  },
  experiments: {
    predict: ["None", "One"],
    tries: [
      ["short * 4", /Not yet.*Failing tests/],
      ["short * 3", /Not yet.*table's tests pass, but/],
      ["short ** 2", /Right/],
    ],
  },
};

for (const [id, { predict, tries, editor, action = "Check" }] of Object.entries(LESSONS)) {
  test(`the lesson on ${id} tells wrong answers from right ones`, async (t) => {
    const page = await openRoom(t, `lesson/${id}`);
    const prediction = page.getByRole("region", { name: "Predict" });
    const task = page.getByRole("form", { name: "Try it" });
    await prediction.waitFor();
    assert.equal(await task.count(), 0);

    await button(prediction, predict[0]).click();
    await prediction.getByText(`Not quite. The answer is: ${predict[1]}.`).waitFor();
    await button(page, "Start again").click();
    await button(prediction, predict[1]).click();
    await prediction.getByText(`Yes: ${predict[1]}.`).waitFor();

    for (const [answer, verdict] of tries) {
      if (editor) await write(page, editor, answer);
      else await task.getByRole("textbox").fill(answer);
      await button(task, action).click();
      await task.locator(".notice", { hasText: verdict }).waitFor();
    }
    await assertAccessible(page);

    await page.getByRole("link", { name: "Lessons" }).click();
    await page.locator(`a[href$="/${id}"]`, { hasText: "Done" }).waitFor();
  });
}

test("the feedback lesson runs Lei's loop until it stops", async (t) => {
  const page = await openRoom(t, "lesson/feedback");
  await button(page, "7, 3, 5").click();
  await button(page, "Run until it settles").click();
  await page.locator(".classroom-rounds + .notice").waitFor();
  const firsts = page.locator("tr:has(.first)");
  await firsts.nth(1).waitFor({ state: "detached" });
  assert.equal(await firsts.getAttribute("data-line"), "11");
});

test("a spectrum by hand shows its arithmetic as cells and outcomes change", async (t) => {
  const page = await openRoom(t, "by-hand");
  const line = page.getByRole("table", { name: "The arithmetic" }).getByRole("row").nth(4);
  await line.getByText("2 / sqrt(2 * (2 + 1))").waitFor();
  await button(page, "test 2 runs line 4").click();
  await line.getByText("1.000").waitFor();
  await assertAccessible(page);
  await button(page, "test 3 fails").click();
  await line.getByText("0.707").waitFor();
  await button(page, "test 5 fails").click();
  await page.getByText("No test fails").waitFor();
});

test("the game charges for tests and lines, and ends at the fault", async (t) => {
  const page = await openRoom(t, "game/postage/3");
  await button(page, "Which test would Suspectra buy?").click();
  const [advised] = (await page.locator(".notice").textContent()).match(/Buy test \d+/);
  await button(page, advised).click();
  await page.getByText("Spent: 1").waitFor();
  await assertAccessible(page);

  const unread = page.getByRole("button", { name: /^Read line/ });
  let read = 0;
  for (; (await unread.count()) > 0; read++) await unread.first().click();
  await page.getByText(`Found it, for ${1 + 3 * read}.`).waitFor();
  await page.getByText("that Suspectra suggests").waitFor();
  const rows = await page.locator("tr[data-line]").allTextContents();
  assert.match(rows[read - 1], /fault/);
});
