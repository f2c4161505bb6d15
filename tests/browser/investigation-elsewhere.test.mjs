// The main steps of an investigation in Firefox and WebKit. Their drivers cannot drag files in from outside.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { launchFirefox, launchWebKit } from "./other-browsers.mjs";
import { RUN, scratchFolder, serve } from "./share-support.mjs";
import { PAGE_URL } from "./support.mjs";

const GREEN = {
  ...RUN,
  tests: RUN.tests.map((it) => ({ ...it, outcome: "passed", message: undefined })),
};

/** In a page: what a user can do there. */
function user() {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const find = async (selector, text = "") => {
    for (let tries = 0; tries < 300; tries++, await pause(100)) {
      const found = [...document.querySelectorAll(selector)].find((it) =>
        it.textContent.includes(text),
      );
      if (found) return found;
    }
    throw new Error(`No ${selector} with "${text}" in: ${document.body.innerText}`);
  };
  return {
    find,
    pause,
    click: async (selector, text) => (await find(selector, text)).click(),
    press: (key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
    async give(run) {
      const [picker, transfer] = [await find("input[type=file]"), new DataTransfer()];
      transfer.items.add(new File([JSON.stringify(run)], "run.json"));
      picker.files = transfer.files;
      picker.dispatchEvent(new Event("change"));
    },
  };
}

const inPage = (page, steps, ...values) =>
  page.evaluate(`(${steps})((${user})(), ...${JSON.stringify(values)})`);

async function investigate({ find, pause, click, press, give }, red, green) {
  await give(red);
  await find(".failure", "token-123");
  await click("button", "Beside a passing test");
  await find(".cm-line.source-run-by-failing", "secret_rule");
  press("Escape");
  const note = await find("#line-note");
  note.value = "Too generous";
  note.dispatchEvent(new Event("input"));
  await find("[aria-label='Has a note']");
  press("f");
  await find(".top-bar button", "Changes2");
  await give(green);
  await find(".notice", "Fixed: 1 test");
  await click(".notice button", "Undo");
  await find(".answer", "1 of 3 tests fails");
  await pause(1500);
}

async function listChanges({ find, click }) {
  if (!location.hash) await click(".share-recent button", "1 mark and 1 note");
  await click(".top-bar button", "Changes2");
  await find(".changes-row");
  return [...document.querySelectorAll(".changes-row > span")].map((it) => it.textContent);
}

const LINE = RUN.elements[1];
const CHANGES = [`${LINE} is marked as fine`, `A note on ${LINE}: Too generous`];

test("in Firefox, an investigation survives a restart", async (t) => {
  const { url } = await serve(t, await readFile(new URL(PAGE_URL)));
  const [proxy, profile] = [new URL((await serve(t, "")).url), await scratchFolder(t)];
  const visit = async (steps) => {
    const browser = await launchFirefox(t, proxy, profile);
    const page = await browser.newPage();
    await page.goto(url);
    return inPage(page, steps, RUN, GREEN).finally(() => browser.close());
  };
  await visit(investigate);
  assert.deepEqual(await visit(listChanges), CHANGES);
});

test("in WebKit, an investigation survives a reload", async (t) => {
  const { url } = await serve(t, await readFile(new URL(PAGE_URL)));
  const page = await launchWebKit(t);
  await page.goto(url);
  await inPage(page, investigate, RUN, GREEN);
  await page.reload();
  assert.deepEqual(await inPage(page, listChanges), CHANGES);
});
