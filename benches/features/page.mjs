// Times each feature in the page, on the runs of make_runs.py. Usage: node benches/features/page.mjs
import { fileURLToPath } from "node:url";
import { launchChromium, PAGE_URL } from "../../tests/browser/chromium.mjs";
import { clicks, enter, instrument } from "../page-timing.mjs";

const RUNS = ["small", "base", "large"];
const ROUNDS = 3;

const pathOf = (run) =>
  fileURLToPath(new URL(`../../target/bench/features/${run}.json`, import.meta.url));

async function open(browser, hash) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(instrument);
  await page.goto(PAGE_URL + hash);
  // A person takes longer than this to choose files, and the worker starts meanwhile.
  await page.waitForTimeout(700);
  return page;
}

async function give(page, run, shown) {
  const start = performance.now();
  await page.locator("input[type=file]").first().setInputFiles(pathOf(run));
  await page.waitForFunction((selector) => document.querySelector(selector), shown);
  return performance.now() - start;
}

async function* workbench(page, run) {
  const click = async (selector, index = 0) => (await clicks(page, selector, [index]))[0];
  const tab = (name) => click(`[role=tab]:has-text("${name}")`);
  const button = (name) => click(`button:has-text("${name}"):visible`);
  yield ["Read the run, and rank by groups", await give(page, run, ".source-selected")];
  // The page stores the analysis soon after it opens.
  await page.waitForTimeout(2000);
  await page.evaluate(() => window.settle(() => {}));
  yield ["Groups", await tab("Groups")];
  await tab("Source");
  await button("By all groups");
  yield ["Rank by tests", await click("[aria-label='Rank by'] label:has-text('Tests') input")];
  await page.keyboard.press("Escape");
  for (const formula of ["ochiai", "flitsr-star", "auto"]) {
    yield [`Choose ${formula}`, await enter(page, ".technique-select", formula)];
  }
  yield ["Functions", await click("[aria-label=Level] input", 1)];
  await click("[aria-label=Level] input", 0);
  yield ["Select a line", await click(".ranking-pane [role=option]", 7)];
  yield ["A mark", await button("Fine")];
  yield ["Search", await enter(page, "#ranking-search", "total 77")];
  await enter(page, "#ranking-search", "");
  for (const name of ["Tests", "Matrix", "Map", "Compare", "Run next"])
    yield [name, await tab(name)];
  yield ["An outcome", await button("Passed")];
  yield ["Open Share", await button("Share")];
  for (const name of ["JSON", "CSV", "Markdown", "SARIF", "Save as HTML"]) {
    yield [name, await button(name)];
  }
}

async function* features(browser, run) {
  const page = await open(browser, "");
  yield* workbench(page, run);
  await page.close();
  const study = await open(browser, "#study");
  yield ["Read, and evaluate 8 techniques", await give(study, run, ".study-plot img")];
  await study.close();
}

const browser = await launchChromium();
const times = new Map();
for (const [column, run] of RUNS.entries()) {
  for (let round = 0; round < ROUNDS; round++) {
    for await (const [name, time] of features(browser, run)) {
      if (!times.has(name))
        times.set(
          name,
          RUNS.map(() => []),
        );
      times.get(name)[column].push(time);
    }
  }
}
await browser.close();
const median = (all) => `${Math.round(all.sort((a, b) => a - b)[ROUNDS >> 1])} ms`;
for (const [name, runs] of times) console.log(`| ${name} | ${runs.map(median).join(" | ")} |`);
