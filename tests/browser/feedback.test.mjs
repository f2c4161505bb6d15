import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addFiles,
  answerSays,
  assertAccessible,
  file,
  openExample,
  openPage,
  rankingRows,
} from "./support.mjs";

const RUN = {
  suspectra: 1,
  elements: ["a.c:1", "a.c:2", "a.c:3", "a.c:4"],
  tests: [
    { name: "red", outcome: "failed", covered: [0, 1, 2, 3] },
    { name: "<b>half</b>", covered: [0, 1] },
    { name: "other half", covered: [1, 3] },
  ],
};

async function openRun(t, run = RUN) {
  const page = await openPage(t);
  await addFiles(page, [file("run.json", run)]);
  await page.getByRole("tab", { name: "Run next" }).click();
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("entering the suggested outcomes raises the fault, and a round can be undone", async (t) => {
  const page = await openRun(t);
  await button(page, "Passed: <b>half</b>").click();
  await button(page, "Failed: other half").click();
  await answerSays(page, "2 of 3 tests fail. Start at a.c:4");
  await page.getByText("Another test that runs a.c:4").waitFor();
  await page.getByText("Round 2 of 2").waitFor();
  await assertAccessible(page);

  await button(page, "Previous round").click();
  await page.getByRole("status").getByText("<b>half</b> passed").waitFor();
  await button(page, "Undo this round").click();
  await answerSays(page, "2 of 2 tests fail");
  await button(page, "Passed: <b>half</b>").waitFor();
});

test("a mark moves its line, and a second press undoes it", async (t) => {
  const page = await openRun(t);
  const top = (await rankingRows(page).first().innerText()).match(/a\.c:\d/)[0];
  const fine = page
    .getByRole("group", { name: "Mark this line" })
    .getByRole("button", { name: "Fine" });
  await fine.click();
  await rankingRows(page).last().getByText("fine").waitFor();
  assert.match(await rankingRows(page).last().innerText(), new RegExp(top));
  await button(page, `Remove the mark on ${top}`).waitFor();
  await assertAccessible(page);
  await fine.click();
  await answerSays(page, `Start at ${top}`);
});

test("groups are suggested, and take verdicts", async (t) => {
  const group = (name, source, verdict) => ({
    name,
    relation: "r",
    sources: [source],
    follow_ups: ["other half"],
    verdict,
  });
  const page = await openRun(t, {
    ...RUN,
    groups: [group("g1", "red", "violated"), group("g2", "<b>half</b>")],
  });
  await button(page, "Satisfied: g2").click();
  await answerSays(page, "1 of 2 groups is violated");
});

test("the example starts from one failing test and ends at its fault", async (t) => {
  const page = await openPage(t);
  await openExample(page, "Which test next?");
  for (const round of [1, 2, 3, 4]) {
    await page
      .getByRole("button", { name: /^Reveal/ })
      .first()
      .click();
    await page.getByText(`Round ${round} of ${round}`).waitFor();
  }
  await answerSays(page, "Start at pricing.py:15");
  await button(page, "End the replay").click();
  await answerSays(page, "3 of 10 tests fail");
});

test("the paper's example settles after two rounds", async (t) => {
  const page = await openPage(t);
  await openExample(page, "The feedback loop");
  await page.getByRole("list", { name: "Suggestions" }).waitFor();
  await button(page, "Run the loop").click();
  await page.getByRole("status").filter({ hasText: "Round 2 of 2" }).getByText("Settled").waitFor();
  assert.match(await rankingRows(page).nth(1).innerText(), /s7/);
});
