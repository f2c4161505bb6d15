// The worker dies, a load is cancelled, memory or storage runs out. Each is said, and loses nothing.
import assert from "node:assert/strict";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "./chromium.mjs";
import {
  addNote,
  noteField,
  openRun,
  saveReport,
  scratchFolder,
  servedPage,
  untilNotesAreStored,
  warnsOnLeaving,
} from "./share-support.mjs";
import { addFiles, answerSays, openPage, rankingRows } from "./support.mjs";

/** Gives the page a GZoltar matrix of this many rows, which takes no room until it is read. */
function addHugeMatrix(page, rows) {
  return page.evaluate((rows) => {
    const lines = 50_000;
    const names = Array.from({ length: lines }, (_, line) => `p$Big#m():${line + 1}\n`);
    const row = (seed) => names.map((_, line) => ((line * seed) % 7 < 3 ? "1 " : "0 ")).join("");
    const block = new Blob(Array.from({ length: 20 }, (_, seed) => `${row(seed + 1)}+\n`));
    const files = new DataTransfer();
    files.items.add(new File(["name\n", ...names], "spectra.csv"));
    files.items.add(new File(Array(rows / 20).fill(block), "matrix.txt"));
    const input = document.querySelector("input[type=file]");
    input.files = files.files;
    input.dispatchEvent(new Event("change"));
  }, rows);
}

async function openNotedRun(page) {
  await openRun(page);
  await addNote(page, "Ask Grace");
  await untilNotesAreStored(page);
  await noteField(page).waitFor();
  return page;
}

/** The run and its note are still there, and the core still answers. */
async function assertIntact(page) {
  await rankingRows(page).filter({ hasText: "cart.py:3" }).click();
  await page.getByRole("heading", { name: "cart.py:3" }).waitFor();
  await page.getByRole("img", { name: "Has a note" }).waitFor();
  await answerSays(page, "1 of 3 tests fails");
}

const crashIsSaid = (page) =>
  page.locator(".toasts").getByText("stopped unexpectedly").first().waitFor();

async function startLongLoad(page) {
  await addHugeMatrix(page, 100_000);
  await page.locator("progress[value]").waitFor();
}

async function cancel(page) {
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
}

/** In the worker: each way to die, at its next call or piece of a file. */
const DEATHS = {
  "a trap": () => {
    // (module (func unreachable) (start 0))
    const hex = "0061736d01000000010401600000030201000801000a05010300000b";
    const module = new WebAssembly.Module(Uint8Array.from(hex.match(/../g), (it) => `0x${it}`));
    const trap = () => new WebAssembly.Instance(module);
    TextDecoder.prototype.decode = ReadableStreamBYOBReader.prototype.read = trap;
  },
  "an uncaught error": () => {
    self.postMessage = ReadableStreamBYOBReader.prototype.read = () =>
      new Promise(() => reportError(new Error("Died on purpose")));
  },
  "ending without a word": () => {
    self.postMessage = ReadableStreamBYOBReader.prototype.read = () => new Promise(() => close());
  },
};

for (const [death, die] of Object.entries(DEATHS)) {
  const forgive = ({ problems }) =>
    problems.splice(0, Infinity, ...problems.filter((it) => !it.includes("Died on purpose")));

  test(`${death} in the worker in mid-import is said, and loses nothing`, async (t) => {
    const page = await openNotedRun(await openPage(t));
    await startLongLoad(page);
    await page.workers()[0].evaluate(die);
    await crashIsSaid(page);
    await assertIntact(page);
    forgive(page);
  });

  test(`after ${death} in the worker in mid-query, the pane gets its answer`, async (t) => {
    const page = await openNotedRun(await openPage(t));
    await page.workers()[0].evaluate(die);
    await page.getByRole("tab", { name: "Tests" }).click();
    await crashIsSaid(page);
    await page.getByRole("tabpanel").getByRole("option", { name: "test_import" }).waitFor();
    await assertIntact(page);
    forgive(page);
  });
}

test("a pane that kills every worker gives up, and the rest go on", async (t) => {
  const page = await openNotedRun(await openPage(t));
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      const isMap = message.argumentList?.[1]?.value === "map";
      if (isMap) this.dispatchEvent(new Event("error"));
      else postMessage.call(this, message, ...rest);
    };
  });
  await page.getByRole("tab", { name: "Map" }).click();
  await page.getByRole("tabpanel").getByText("stopped unexpectedly").waitFor();
  await assertIntact(page);
});

test("cancelling a long load loses nothing, not even a mark made meanwhile", async (t) => {
  const page = await openNotedRun(await openPage(t));
  await startLongLoad(page);
  await page.getByRole("button", { name: "The fault", exact: true }).click();
  await cancel(page);
  await page.getByRole("button", { name: "The fault", exact: true, pressed: true }).waitFor();
  await assertIntact(page);
});

test("a large file that cannot be read again after a cancel is asked for", async (t) => {
  const path = join(await scratchFolder(t), "padded.json");
  const tests = [{ name: "t1", outcome: "failed", covered: [0] }];
  const run = JSON.stringify({ suspectra: 1, elements: ["a.c:1"], tests });
  await writeFile(path, run + " ".repeat(65e6));
  const page = await openPage(t);
  await addFiles(page, path);
  await addNote(page, "Ask Grace");
  await rm(path);
  await startLongLoad(page);
  await cancel(page);
  await page.getByText("changed on disk").waitFor();
  await answerSays(page, "no ranking yet");

  await writeFile(path, run);
  await addFiles(page, path);
  assert.equal(await noteField(page).inputValue(), "Ask Grace");
});

test("a note whose storing is cut short by a cancel is stored afterwards", async (t) => {
  const page = await servedPage(t);
  await openRun(page);
  await page.getByRole("button", { name: "Kept", exact: true }).waitFor();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    let first;
    Worker.prototype.postMessage = function (message, ...rest) {
      const isHeld = message.argumentList?.[1]?.value === "storedState";
      if (!isHeld || this !== (first ??= this)) postMessage.call(this, message, ...rest);
    };
  });
  await addNote(page, "Ask Grace");
  await startLongLoad(page);
  await cancel(page);
  await untilNotesAreStored(page);
});

test("running out of memory is explained and loses nothing", async (t) => {
  const browser = await launchChromium(["--js-flags=--wasm-max-mem-pages=512"]);
  const page = await openNotedRun(await openPage(t, { browser }));
  t.after(() => browser.close());
  await addHugeMatrix(page, 20_000);
  await page.getByRole("alert").filter({ hasText: "out of memory" }).waitFor();
  await assertIntact(page);
});

test("full storage is said, and the work can be saved, or kept once there is room", async (t) => {
  const page = await servedPage(t);
  const browser = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await openRun(page);
  await page.getByText("storage is full").waitFor();
  await addNote(page, "Ask Grace");
  assert.ok(await warnsOnLeaving(page));
  assert.match((await saveReport(t, page)).text, /Ask Grace/);

  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await page.getByRole("button", { name: "The fault", exact: true }).click();
  await page.getByRole("button", { name: "Kept", exact: true }).waitFor();
  await page.reload();
  assert.equal(await noteField(page).inputValue(), "Ask Grace");
});
