// Takes docs/workbench.png from the built page: node scripts/screenshot.mjs
import { fileURLToPath } from "node:url";
import { launchChromium, PAGE_URL } from "../tests/browser/chromium.mjs";

const browser = await launchChromium();
try {
  const viewport = { width: 1360, height: 820 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
  await page.goto(PAGE_URL);
  await page.getByRole("button", { name: "A wrong discount" }).click();
  await page.locator(".source-selected").waitFor();
  await page.getByRole("button", { name: "Kept in this tab" }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: fileURLToPath(new URL("../docs/workbench.png", import.meta.url)) });
} finally {
  await browser.close();
}
