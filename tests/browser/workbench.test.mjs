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

async function openShop(t, options) {
  const page = await openPage(t, options);
  await openExample(page, "A wrong discount");
  await selected(page, "pricing.py:15");
  return page;
}

/** Waits until the ranking and the details agree on the selected line. */
async function selected(page, name) {
  await page.getByRole("region", { name: "Details" }).getByRole("heading", { name }).waitFor();
  await rankingRows(page)
    .and(page.getByRole("option", { name, selected: true }))
    .waitFor();
}

const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
const list = (page, name) => page.getByRole("listbox", { name }).getByRole("option");

test("the selected line shows its four counts and the tests that run it", async (t) => {
  const page = await openShop(t);
  const counts = await page.getByRole("table", { name: "Counts" }).locator("td").allInnerTexts();
  assert.deepEqual(counts, ["3 ef", "0 nf", "1 ep", "6 np"]);
  await list(page, "Tests that run it").nth(3).waitFor();
  const marks = await list(page, "Tests that run it").getByRole("img").all();
  const outcomes = await Promise.all(marks.map((mark) => mark.getAttribute("aria-label")));
  assert.deepEqual(outcomes, ["failed", "failed", "failed", "passed"]);
});

test("a selection in one pane moves the rest, and the back button undoes it", async (t) => {
  const page = await openShop(t);
  await page.locator(".cm-line", { hasText: "if code is None" }).click();
  await selected(page, "pricing.py:20");

  await openTab(page, "Map");
  await page.locator(".map-box", { hasText: "Cart.add" }).click();
  await selected(page, "cart.py:9");
  await openTab(page, "Source");
  await page.locator(".source-selected", { hasText: "self.items.append" }).waitFor();

  await page.goBack();
  await page.getByRole("tab", { name: "Map", selected: true }).waitFor();
  await page.goBack();
  await selected(page, "pricing.py:20");
  await page.goForward();
  await selected(page, "cart.py:9");
});

test("a test shows its message, its trace and the lines that it ran", async (t) => {
  const page = await openShop(t);
  await list(page, "Tests that run it").filter({ hasText: "TestCart::test_bulk" }).click();
  await page.getByRole("heading", { name: "Trace" }).waitFor();
  assert.match(await page.locator(".detail-body pre").first().innerText(), /assert \d+ == \d+/);
  assert.match(await list(page, "Lines that it ran").first().innerText(), /pricing\.py:15/);
  await page.locator(".cm-line.source-run-by-both").nth(5).waitFor();
  await page.keyboard.press("Escape");
  await selected(page, "pricing.py:15");
});

test("search, notes and filters work from the keyboard alone", async (t) => {
  const page = await openShop(t);
  const { keyboard } = page;
  await keyboard.press("n");
  await selected(page, "pricing.py:16");

  await keyboard.press("/");
  await keyboard.type("keyerror");
  await page.getByText(/^1 of \d+ lines$/).waitFor();
  await keyboard.press("Enter");
  await keyboard.press("ArrowDown");
  await selected(page, "pricing.py:23");

  await keyboard.press("e");
  await keyboard.type("just a guard");
  await keyboard.press("Escape");
  await page.getByRole("searchbox", { name: "Search files" }).fill("");
  await page.getByText(/^\d+ lines$/).waitFor();
  await page.getByRole("button", { name: "Filters" }).press("Enter");
  await page.getByLabel("With a note").press("Space");
  await page.getByText(/^1 of \d+ lines$/).waitFor();
  assert.match(await rankingRows(page).innerText(), /pricing\.py:23/);
  assert.equal(await page.getByLabel("Note on this line").inputValue(), "just a guard");
});

test("single keys step through the ranking, open files and list themselves", async (t) => {
  const page = await openShop(t);
  const [third] = (await rankingRows(page).nth(2).innerText()).match(/\w+\.py:\d+/);
  for (const key of "jjjk") await page.keyboard.press(key);
  await selected(page, third);

  await page.keyboard.press("o");
  await page.getByRole("searchbox", { name: "Search paths" }).fill("src cart");
  await list(page, "Files").filter({ hasText: "pricing" }).waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Source of src/cart.py" }).waitFor();

  await page.keyboard.press("?");
  await page.getByRole("dialog").getByText("Next in the ranking").waitFor();
  await assertAccessible(page);
});

const SMALL = {
  suspectra: 1,
  elements: ["a.c:1", "a.c:2", "a.c:3"],
  tests: [
    { name: "red", outcome: "failed", covered: [0, 1, 2] },
    { name: "green", outcome: "passed", covered: [0, 1] },
    { name: "twin", outcome: "passed", covered: [0, 1] },
  ],
};

test("the matrix folds, answers to keys and clicks, and has a text equivalent", async (t) => {
  const page = await openPage(t);
  await addFiles(page, file("run.json", SMALL));
  await openTab(page, "Matrix");
  await page.getByText("3 lines in 2 rows, 3 tests in 2 columns").waitFor();

  const matrix = page.getByRole("application");
  await matrix.press("ArrowRight");
  await page.getByText("a.c:3: not run by green and 1 alike (passed)").waitFor();
  await matrix.press("Shift+Enter");
  await page.getByRole("heading", { name: "green" }).waitFor();
  await matrix.click({ position: { x: 40, y: 140 + 24 * 1.5 } });
  await page.getByRole("heading", { name: /a\.c:[12]/ }).waitFor();

  await page.getByLabel("Fold", { exact: true }).uncheck();
  await page.getByRole("combobox", { name: "Lines" }).selectOption("source");
  await page.getByRole("button", { name: "Show as a table" }).click();
  const cells = page.getByRole("table", { name: "Which tests" }).getByRole("cell");
  await cells.nth(8).waitFor();
  assert.deepEqual(await cells.allInnerTexts(), [...Array(7).fill("runs"), "", ""]);
  await assertAccessible(page);
});

test("comparing with another run shows what moved and changes nothing", async (t) => {
  const page = await openPage(t);
  await addFiles(page, file("run.json", SMALL));
  await openTab(page, "Compare");
  await page.getByLabel("Another run").check();
  const tests = [
    { name: "red", outcome: "failed", covered: [0, 1] },
    { name: "green", outcome: "passed", covered: [1, 2] },
  ];
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await chooser).setFiles(file("old.json", { ...SMALL, tests }));
  const row = page.getByRole("table", { name: "What moved" }).getByRole("row", { name: "a.c:3" });
  await row.waitFor();
  assert.deepEqual(await row.getByRole("cell").allInnerTexts(), ["a.c:3", "3", "1", "2"]);
  await answerSays(page, "1 of 3 tests fails");
});

test("comparing groups with tests shows what moved", async (t) => {
  const page = await openPage(t);
  const tests = ["failed", "passed", "passed"].map((outcome, line) => ({
    name: `t${line + 1}`,
    outcome,
    covered: [line],
  }));
  const groups = [
    { name: "g1", relation: "r", sources: ["t1"], follow_ups: ["t2"], verdict: "violated" },
    { name: "g2", relation: "r", sources: ["t1"], follow_ups: ["t3"], verdict: "satisfied" },
  ];
  await addFiles(page, file("run.json", { ...SMALL, tests, groups }));
  await openTab(page, "Compare");
  await page.getByLabel("Tests and groups").check();
  await page.getByText("From Tests to Groups").waitFor();
  const row = page.getByRole("table", { name: "What moved" }).getByRole("row", { name: "a.c:2" });
  assert.deepEqual(await row.getByRole("cell").allInnerTexts(), ["a.c:2", "2", "1", "1"]);
});

test("a long ranking renders only what is in sight, and its end can be reached", async (t) => {
  const page = await openPage(t);
  const elements = Array.from({ length: 5000 }, (_, line) => `long.c:${line + 1}`);
  const tests = [{ name: "red", outcome: "failed", covered: [0] }];
  await addFiles(page, file("run.json", { suspectra: 1, elements, tests }));
  await selected(page, "long.c:1");
  await page.getByRole("listbox", { name: "Ranking" }).press("End");
  await page
    .getByRole("option", { selected: true })
    .and(page.locator('.ranking-pane [aria-posinset="5000"]'))
    .waitFor();
  assert.ok((await rankingRows(page).count()) < 50);
});

test("a long file scrolls to the selected line", async (t) => {
  const page = await openPage(t);
  const source = Array.from({ length: 4000 }, (_, line) => `step(${line + 1});`).join("\n");
  const tests = [{ name: "red", outcome: "failed", covered: [1] }];
  const run = { suspectra: 1, elements: ["a.c:2", "a.c:3500"], sources: { "a.c": source }, tests };
  await addFiles(page, file("run.json", run));
  const isInSight = (text) => {
    const box = document.querySelector(".source-selected")?.getBoundingClientRect();
    return box && document.elementFromPoint(box.right - 20, box.top + 8)?.textContent === text;
  };
  await page.waitForFunction(isInSight, "step(3500);");
  await page.keyboard.press("j");
  await page.waitForFunction(isInSight, "step(2);");
});

test("markup in names, messages and source stays text in every pane", async (t) => {
  const page = await openPage(t);
  const markup = "<img src=x id=injected></script>";
  const path = "<b id=injected>.c";
  await addFiles(
    page,
    file("run.json", {
      suspectra: 1,
      elements: [`${path}:1`],
      sources: { [path]: markup },
      tests: [{ name: markup, outcome: "failed", covered: [0], message: markup, trace: markup }],
    }),
  );
  await list(page, "Tests that run it").click();
  await page.getByRole("heading", { name: markup }).waitFor();
  for (const [tab, shown] of [
    ["Source", markup],
    ["Tests", markup],
    ["Map", path],
    ["Compare", path],
  ]) {
    await openTab(page, tab);
    await page.getByRole("tabpanel").getByText(shown).first().waitFor();
    assert.equal(await page.locator("#injected").count(), 0);
  }
});

for (const [look, options] of [
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", viewport: { width: 375, height: 700 } }],
]) {
  test(`every tab is accessible and fits the window, ${look}`, async (t) => {
    const page = await openShop(t, options);
    for (const tab of await page.getByRole("tablist", { name: "Views" }).getByRole("tab").all()) {
      await tab.click();
      await page.getByRole("tabpanel").locator("> *").first().waitFor();
      await assertAccessible(page);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.ok(overflow <= 0, `${await tab.innerText()} is ${overflow} px too wide`);
    }
  });
}
