// Times suggestions, outcomes and marks in the page, and `suspectra next`, on generated runs.
// Usage: node benches/feedback/speed.mjs      (SUSPECTRA and PAGE name other builds)
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchChromium, PAGE_URL } from "../../tests/browser/chromium.mjs";

const TARGET = fileURLToPath(new URL("../../target/", import.meta.url));
const BINARY = process.env.SUSPECTRA ?? `${TARGET}release/suspectra`;
const [FUNCTION, BLOCK, FILE] = [20, 4, 200];
const ROUNDS = 7;

/** One failing test and many candidates, each running about `covered` lines, in blocks of skewed functions. */
function writeRun(candidates, lines, covered) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const row = () => {
    const run = new Set();
    while (run.size < covered) {
      const start = Math.floor((random() ** 3 * lines) / FUNCTION) * FUNCTION;
      for (let block = start; block < start + FUNCTION; block += BLOCK) {
        if (block > start && random() < 0.4) continue;
        for (let line = block; line < block + BLOCK; line++) run.add(line);
      }
    }
    return [...Uint32Array.from(run).sort()];
  };
  const path = `${TARGET}bench/next-${candidates}x${lines}.json`;
  const name = (_, id) => `src/f${Math.floor(id / FILE)}.c:${(id % FILE) + 1}`;
  mkdirSync(`${TARGET}bench`, { recursive: true });
  writeFileSync(
    path,
    `{"suspectra":1,"elements":${JSON.stringify(Array.from({ length: lines }, name))},"tests":[`,
  );
  appendFileSync(path, JSON.stringify({ name: "red", outcome: "failed", covered: row() }));
  for (let nth = 0; nth < candidates; nth++) {
    appendFileSync(path, `,${JSON.stringify({ name: `t${nth}`, covered: row() })}`);
  }
  appendFileSync(path, "]}");
  return path;
}

/** Runs in the page: the milliseconds from a click until the text of `watched` has changed. */
function timeClick(target, watched) {
  const text = () => document.querySelector(watched)?.textContent;
  const [before, began] = [text(), performance.now()];
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!text() || text() === before) return;
      observer.disconnect();
      resolve(performance.now() - began);
    });
    observer.observe(document.body, { childList: true, subtree: true, characterData: true });
    target.click();
  });
}

async function median(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure());
  return `${Math.round(times.sort((a, b) => a - b)[ROUNDS >> 1])} ms`;
}

async function timePage(browser, path) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.goto(PAGE_URL);
  await page.locator("input[type=file]").first().setInputFiles(path);
  const click = async (role, name, watched) => {
    await page.waitForTimeout(1000);
    return page.getByRole(role, { name }).first().evaluate(timeClick, watched);
  };
  const [best, top] = ['[aria-label="Suggestions"] li', '[aria-label="Ranking"] [role="option"]'];
  const suggestion = await median(async () => {
    await page.getByRole("tab", { name: "Source" }).click();
    return click("tab", "Run next", best);
  });
  await page.getByRole("tab", { name: "Source" }).click();
  const mark = await median(() => click("button", /^Fine$/, top));
  await page.getByRole("tab", { name: "Run next" }).click();
  const markBesideSuggestions = await median(() => click("button", /^Fine$/, top));
  const outcome = await median(() => click("button", /^Passed: /, best));
  await page.close();
  return [suggestion, outcome, mark, markBesideSuggestions];
}

function timeCommand(command, path) {
  const began = performance.now();
  execFileSync(BINARY, [command, path], { stdio: "ignore" });
  return `${Math.round(performance.now() - began)} ms`;
}

const browser = await launchChromium();
console.log(
  "| Candidates, lines, lines a test | Suggestion | Outcome to next suggestion | Mark | Mark, in Run next | `next` | `rank` |",
);
for (const shape of [
  [1000, 300_000, 3000],
  [10_000, 300_000, 3000],
  [10_000, 30_000, 1500],
  [10_000, 6000, 3000],
]) {
  const path = writeRun(...shape);
  const times = [
    ...(await timePage(browser, path)),
    timeCommand("next", path),
    timeCommand("rank", path),
  ];
  console.log(`| ${shape.join(", ")} | ${times.join(" | ")} |`);
}
await browser.close();
