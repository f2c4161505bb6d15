import { execSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The built page, or the one that PAGE names. */
export const PAGE_URL = process.env.PAGE
  ? pathToFileURL(process.env.PAGE).href
  : new URL("../../dist/suspectra.html", import.meta.url).href;

/** Starts the Chromium that CHROMIUM names, or the one on PATH. Benchmarks use this too. */
export function launchChromium(args = []) {
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const executablePath = process.env.CHROMIUM ?? execSync(search, { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}
