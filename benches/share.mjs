// Times writing and opening a report of the run in a folder, on the command line and in the page.
// Usage: node benches/share.mjs FOLDER      (SUSPECTRA names the command, if not the release build)
import { execFileSync } from "node:child_process";
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium, PAGE_URL } from "../tests/browser/chromium.mjs";

const ROUNDS = 3;

const folder = process.argv[2];
const command = process.env.SUSPECTRA ?? "target/release/suspectra";
const scratch = await mkdtemp(join(tmpdir(), "suspectra-"));
const report = join(scratch, "report.html");

async function time(what, work, prepare) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await prepare?.();
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const median = times.sort((a, b) => a - b)[ROUNDS >> 1];
  console.log(what.padEnd(48), `${(median / 1000).toFixed(2)} s`);
}

function timeCommand(what, ...args) {
  return time(what, () => execFileSync(command, args, { stdio: "ignore" }));
}

async function timeCommandLine() {
  await timeCommand("Command line: rank the inputs", "rank", folder);
  for (const ending of ["html", "json", "csv", "md", "sarif"]) {
    const output = join(scratch, `report.${ending}`);
    await timeCommand(`Command line: inputs to .${ending}`, "report", folder, "-o", output);
  }
  await timeCommand("Command line: rank the report", "rank", report);
}

async function timePage(page) {
  page.setDefaultTimeout(300_000);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const answer = () => page.locator(".answer", { hasText: "Start at" }).waitFor();
  await page.goto(PAGE_URL);
  const inputs = (await readdir(folder)).map((name) => join(folder, name));
  await page.locator("input[type=file]").first().setInputFiles(inputs);
  await answer();
  let download;
  await time(
    "Page: save as HTML",
    async () => {
      [download] = await Promise.all([
        page.waitForEvent("download"),
        button("Save as HTML").click(),
      ]);
      await download.path();
    },
    () =>
      button("Share")
        .click()
        .then(() => page.getByText("What goes in").waitFor()),
  );
  await download.saveAs(report);
  const leave = () => page.goto("about:blank");
  await time(
    "Page: open the report",
    () => page.goto(pathToFileURL(report).href).then(answer),
    leave,
  );
  const added = (await stat(report)).size - (await stat(new URL(PAGE_URL))).size;
  console.log("The report adds to the page".padEnd(48), `${(added / 1e6).toFixed(2)} MB`);
}

const browser = await launchChromium();
try {
  await timeCommandLine();
  await timePage(await browser.newPage());
} finally {
  await browser.close();
  await rm(scratch, { recursive: true });
}
