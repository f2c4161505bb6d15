// Times the page from files given to ranking shown, beside a worker that only reads those files.
// Usage: node benches/import/page.mjs [matrix] [formats]      (run native.py first, for the inputs)
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchChromium, PAGE_URL } from "../../tests/browser/chromium.mjs";

const DATA = fileURLToPath(new URL("../../target/bench/", import.meta.url));
const parts = process.argv.length > 2 ? process.argv.slice(2) : ["matrix", "formats"];
const browser = await launchChromium();

/** Runs in the page: resolves with the milliseconds from the picker's change until `work` is done. */
function timeInPage(readOnly) {
  const readAll = async ({ data: files }) => {
    const SLICE = 8 << 20;
    const readSome = async () => {
      for (let file; (file = files.pop());) {
        for (let at = 0; at < file.size; at += SLICE)
          await file.slice(at, at + SLICE).arrayBuffer();
      }
    };
    await Promise.all(Array.from({ length: 32 }, readSome));
    postMessage(0);
  };
  const worker = readOnly && new Worker(URL.createObjectURL(new Blob([`onmessage = ${readAll}`])));
  window.timing = new Promise((resolve) => {
    const start = (event) => {
      const [began, files] = [performance.now(), [...event.target.files]];
      const bytes = files.reduce((sum, file) => sum + file.size, 0);
      const done = () => resolve({ seconds: (performance.now() - began) / 1e3, bytes });
      if (worker) {
        event.stopImmediatePropagation();
        worker.onmessage = done;
        worker.postMessage(files);
      } else {
        const row = '[aria-label="Ranking"] [role="option"]';
        const watch = () => document.querySelector(row)?.textContent && done();
        new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
      }
    };
    window.addEventListener("change", start, { capture: true, once: true });
  });
}

async function once(folder, readOnly) {
  const page = await browser.newPage();
  await page.goto(PAGE_URL);
  // A person takes longer than this to choose files, and the worker starts meanwhile.
  await page.waitForTimeout(700);
  await page.evaluate(timeInPage, readOnly);
  await page.locator("input[webkitdirectory]").first().setInputFiles(folder, { timeout: 300_000 });
  const timing = await page.evaluate(() => window.timing);
  await page.close();
  return timing;
}

async function compare(title, folder, rounds) {
  const [ranked, read] = [[], []];
  for (let round = 0; round < rounds; round++) {
    read.push(await once(folder, true));
    ranked.push(await once(folder, false));
  }
  const median = (all) => all.map(({ seconds }) => seconds).sort((a, b) => a - b)[all.length >> 1];
  const [ours, floor] = [median(ranked), median(read)];
  const speed = Math.round(ranked[0].bytes / 1e6 / ours);
  console.log(
    `| ${title} | ${ours.toFixed(2)} s | ${speed} MB/s | reading alone ${floor.toFixed(2)} s | ${(ours / floor).toFixed(2)}x |`,
  );
}

if (parts.includes("matrix"))
  await compare("GZoltar, 4,000 by 40,000", `${DATA}matrix-4000x40000`, 7);
if (parts.includes("formats")) {
  for (const name of readdirSync(`${DATA}formats`))
    await compare(name, `${DATA}formats/${name}`, 1);
}
await browser.close();
