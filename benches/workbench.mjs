// Times the workbench on a large run: node benches/workbench.mjs [TESTS] [LINES]
// Each figure runs from the user's action to the frame that shows its whole result.
import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium, PAGE_URL } from "../tests/browser/chromium.mjs";
import { clicks, enter, instrument } from "./page-timing.mjs";

const [tests = 30_000, lines = 300_000] = process.argv.slice(2).map(Number);
const FILE_LINES = 500;
const BLOCK_LINES = 5;
const COVERED_SHARE = 0.01;
const FAILURES = 20;

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Blocks of lines, the early ones far more often, as shared code is. Failures run the middle one. */
function coverage(fails) {
  const blocks = lines / BLOCK_LINES;
  const chosen = new Set(fails ? [Math.floor(blocks / 2)] : []);
  while (chosen.size < blocks * COVERED_SHARE) chosen.add(Math.floor(random() ** 3 * blocks));
  return [...Uint32Array.from(chosen).sort()].flatMap((block) =>
    Array.from({ length: BLOCK_LINES }, (_, line) => block * BLOCK_LINES + line),
  );
}

async function writeRun(path) {
  const pathOf = (file) => `src/part${Math.floor(file / 25)}/module${file}.py`;
  const code = (line) =>
    line % 20 ? `    total = total * ${line} + 1` : `def step${line}(total):`;
  const source = Array.from({ length: FILE_LINES }, (_, line) => code(line)).join("\n");
  const files = Array.from({ length: Math.ceil(lines / FILE_LINES) }, (_, file) => pathOf(file));
  const elements = Array.from(
    { length: lines },
    (_, id) => `${pathOf(Math.floor(id / FILE_LINES))}:${(id % FILE_LINES) + 1}`,
  );
  const sources = Object.fromEntries(files.map((file) => [file, source]));
  const output = await open(path, "w");
  await output.write(JSON.stringify({ suspectra: 1, elements, sources, tests: [] }).slice(0, -2));
  for (let test = 0; test < tests; test++) {
    const outcome = test < FAILURES ? "failed" : "passed";
    const row = { name: `suite::test_${test}`, outcome, covered: coverage(test < FAILURES) };
    await output.write((test > 0 ? "," : "") + JSON.stringify(row));
  }
  await output.write("]}");
  await output.close();
}

function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  const figures = `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`;
  console.log(what.padEnd(44), times.length > 1 ? figures : `${sorted[0]} ms`);
}

/** The time between frames while a list scrolls by `step` pixels each frame. */
function scroll(page, selector, step) {
  return page.locator(selector).evaluate(async (scroller, step) => {
    const times = [];
    for (let last = await window.nextFrame(); times.length < 120;) {
      scroller.scrollBy(step, step);
      const now = await window.nextFrame();
      times.push(now - last);
      last = now;
    }
    return times;
  }, step);
}

/** Clicks rows from all over the ranking, so that nearly every one opens another file. */
async function selections(page) {
  const times = [];
  for (let round = 0; round < 20; round++) {
    const list = page.locator(".ranking-pane .virtual-list");
    await list.evaluate(
      (list, top) => window.settle(() => list.scrollTo(0, top)),
      round ** 3 * 480,
    );
    times.push(...(await clicks(page, ".ranking-pane [role=option]", [10])));
  }
  return times;
}

async function measure(page, run) {
  const start = performance.now();
  await page.locator("input[type=file]").first().setInputFiles(run);
  await page.locator(".source-selected").waitFor();
  report(`Load ${tests} tests by ${lines} lines`, [performance.now() - start]);
  await page.evaluate(() => window.settle(() => {}));

  for (const formula of ["ochiai", "dstar", "tg", "flitsr", "flitsr-star", "auto"]) {
    report(`Choose ${formula}`, [await enter(page, ".technique-select", formula)]);
  }
  report("Change the level", await clicks(page, "[aria-label=Level] input", [1, 2, 0, 1, 2, 0]));

  report("Scroll the ranking, per frame", await scroll(page, ".ranking-pane .virtual-list", 120));
  report("Scroll the source, per frame", await scroll(page, ".cm-scroller", 40));
  report("Select a line, with Source", await selections(page));
  report(
    "Set a failing test beside a passing one",
    await clicks(page, ".failure .button.plain", [0]),
  );
  await clicks(page, "[aria-label='Back to the line']", [0]);
  const undos = [];
  for (const mark of ["fine", "near", "fault"]) {
    report(`Mark a line as ${mark}`, await clicks(page, `.feedback-mark.${mark}`, [0]));
    undos.push(...(await clicks(page, "[aria-label='Undo the last step']", [0])));
  }
  report("Undo", undos);
  report("Change the layout", await clicks(page, "[aria-label=Layout] input", [1, 0, 1, 0]));
  for (const tab of ["Tests", "Matrix", "Map", "Compare"]) {
    report(`Open ${tab}`, await clicks(page, `[role=tab]:text-is("${tab}")`, [0]));
    report(`Select a line, with ${tab}`, await selections(page));
    if (tab === "Tests") {
      report("Select a test", await clicks(page, "[role=tabpanel] [role=option]", [1, 3, 5, 7, 9]));
    } else if (tab === "Matrix") {
      report("Scroll the matrix, per frame", await scroll(page, ".matrix-scroller", 40));
      await clicks(page, "[aria-label='Zoom out']", [0, 0, 0, 0]);
      report("Scroll it zoomed out, per frame", await scroll(page, ".matrix-scroller", 20));
    }
  }
  await clicks(page, '[role=tab]:text-is("Source")', [0]);
  const searches = [];
  for (const text of ["m", "module3", "total", "total 77", "step40"]) {
    searches.push(await enter(page, "#ranking-search", text));
  }
  report("Search", searches);
}

const folder = await mkdtemp(join(tmpdir(), "workbench-"));
const browser = await launchChromium();
try {
  await writeRun(join(folder, "run.json"));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(instrument);
  await page.goto(PAGE_URL);
  await measure(page, join(folder, "run.json"));
} finally {
  await browser.close();
  await rm(folder, { recursive: true });
}
