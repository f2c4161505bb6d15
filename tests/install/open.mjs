// Opens a page from disk, gives it files, and prints the first row of its ranking.
// Usage: node open.mjs PAGE [FILE...]
import { pathToFileURL } from "node:url";
import { launchChromium } from "../browser/chromium.mjs";

const [path, ...files] = process.argv.slice(2);
const browser = await launchChromium();
try {
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(path).href);
  if (files.length > 0) await page.locator("input[type=file]").first().setInputFiles(files);
  const rows = page.getByRole("listbox", { name: "Ranking", exact: true }).getByRole("option");
  console.log(await rows.first().filter({ hasText: /:\d/ }).textContent());
} finally {
  await browser.close();
}
