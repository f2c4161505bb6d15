// Times the playground from a key press to the redrawn result: node benches/classroom/typing.mjs
// PAGE names another page, such as dist/suspectra-python.html.
import { pathToFileURL } from "node:url";
import { median } from "d3-array";
import { launchChromium, PAGE_URL } from "../../tests/browser/chromium.mjs";

const PROGRAMS = ["middle", "triangle", "shortestPath", "grep", "sine", "postage"];
const EDITS = 12;

const url = process.env.PAGE ? pathToFileURL(process.env.PAGE).href : PAGE_URL;

/** Runs in the page. Resolves in the frame that shows another first line in the answer. */
function timeNextKey() {
  const answer = () => document.querySelector(".answer h1").textContent;
  const before = answer();
  window.elapsed = new Promise((resolve) => {
    const watch = ({ timeStamp }) => {
      const look = () =>
        answer() === before ? requestAnimationFrame(look) : resolve(performance.now() - timeStamp);
      look();
    };
    addEventListener("keydown", watch, { once: true, capture: true });
  });
}

const browser = await launchChromium();
const rows = [];
for (const program of PROGRAMS) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const start = performance.now();
  await page.goto(`${url}#classroom/playground/${program}`);
  await page.locator(".answer").waitFor();
  const first = Math.round(performance.now() - start);
  await page.getByRole("textbox", { name: "Program" }).focus();
  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await page.evaluate(timeNextKey);
    // A new first line moves the fault down, which the answer must show.
    await page.keyboard.press("Enter");
    times.push(await page.evaluate(() => window.elapsed));
    await page.waitForTimeout(150);
  }
  const [typical, worst] = [median(times), Math.max(...times)].map(Math.round);
  rows.push({ program, "first ms": first, "median ms": typical, "worst ms": worst });
  await page.close();
}
console.table(rows);
await browser.close();
