// Ranks 10,000 and 100,000 groups over the same 10,000 tests, natively and in the page.
// Usage: node benches/metamorphic.mjs      (Linux, with GNU time; after ./build.sh)
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchChromium, PAGE_URL } from "../tests/browser/chromium.mjs";

const TESTS = 10_000;
const FUNCTIONS = 1_000;
const FUNCTION_LINES = 20;
const FAULT = 12_345;
const ROUNDS = 3;

const target = (path) => fileURLToPath(new URL(`../target/${path}`, import.meta.url));
const suspectra = process.env.SUSPECTRA ?? target("release/suspectra");
let seed = 1;
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
const range = (count) => Array.from({ length: count }, (_, index) => index);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function write(name, text) {
  mkdirSync(target("bench/groups"), { recursive: true });
  writeFileSync(target(`bench/groups/${name}`), text);
  return target(`bench/groups/${name}`);
}

/** A test enters a sixth of the functions and leaves each at a random line. */
function makeTest(index) {
  const entered = range(FUNCTIONS).filter(() => below(6) === 0);
  const covered = entered.flatMap((nth) =>
    range(4 + below(FUNCTION_LINES - 3)).map((line) => nth * FUNCTION_LINES + line),
  );
  const isWrong = covered.includes(FAULT) && below(4) === 0;
  return { name: `t${index}`, outcome: isWrong ? "failed" : "passed", covered };
}

function groupsCsv(tests, count) {
  const row = (index) => {
    const members = range(2 + below(2)).map(() => tests[below(TESTS)]);
    const [source, ...followUps] = members.map(({ name }) => name);
    const verdict = members.some(({ outcome }) => outcome === "failed") ? "violated" : "satisfied";
    return `g${index},r${index % 10},${source},${followUps.join(";")},${verdict}`;
  };
  return ["group,relation,sources,follow_ups,verdict", ...range(count).map(row)].join("\n");
}

function native(files, formula) {
  const runs = range(ROUNDS).map(() => {
    const args = ["-f", "%e %M", suspectra, "rank", ...files, "--formula", formula, "--top", "1"];
    const { stdout, stderr } = spawnSync("time", args, { encoding: "utf8" });
    if (!stdout.includes(`.c:${(FAULT % 1000) + 1}`)) throw new Error(stdout + stderr);
    return stderr.trim().split("\n").at(-1).split(" ").map(Number);
  });
  return figure(median(runs.map(([seconds]) => seconds)), runs[0][1]);
}

function figure(seconds, kilobytes) {
  return `${seconds.toFixed(2)} s, ${Math.round(kilobytes / 1024)} MB`;
}

async function timed(act, locator) {
  const start = performance.now();
  await act();
  await locator.waitFor({ timeout: 120_000 });
  return (performance.now() - start) / 1e3;
}

/** The time to the ranking with the tab's peak memory, and the time to show a group. */
async function inPage(files) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(PAGE_URL);
  await page.waitForTimeout(1000);
  const seconds = await timed(
    () => page.locator("input[type=file]").first().setInputFiles(files),
    page.getByRole("listbox", { name: "Ranking", exact: true }).getByRole("option").first(),
  );
  const opening =
    files.length > 1 &&
    (await timed(
      () => page.getByRole("tab", { name: "Groups" }).click(),
      page.getByText("likely wrong").first(),
    ));
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]));
  await browser.close();
  return [figure(seconds, Math.max(...peaks)), opening ? `${opening.toFixed(2)} s` : "–"];
}

const tests = range(TESTS).map(makeTest);
const name = (line) => `f${Math.floor(line / 1000)}.c:${(line % 1000) + 1}`;
const elements = range(FUNCTIONS * FUNCTION_LINES).map(name);
const coverage = write("coverage.json", JSON.stringify({ suspectra: 1, elements, tests }));

console.log(
  "| Groups | Command line, `ochiai` | Command line, `auto` | Page, `auto` | Opening a group |",
);
for (const count of [0, 10_000, 100_000]) {
  const files = count ? [coverage, write(`${count}.csv`, groupsCsv(tests, count))] : [coverage];
  const cells = [count, native(files, "ochiai"), native(files, "auto"), ...(await inPage(files))];
  console.log(`| ${cells.join(" | ")} |`);
}
