import { execSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The built page, or the one that PAGE names. */
export const PAGE_URL = process.env.PAGE
  ? pathToFileURL(process.env.PAGE).href
  : new URL("../../dist/suspectra.html", import.meta.url).href;

/** The Chromium that CHROMIUM names, or the one on PATH. */
function executablePath() {
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return process.env.CHROMIUM ?? execSync(search, { encoding: "utf8" }).trim();
}

/** Benchmarks use this too. */
export function launchChromium(args = []) {
  return chromium.launch({ executablePath: executablePath(), args });
}

export function launchChromiumWithProfile(folder) {
  return chromium.launchPersistentContext(folder, { executablePath: executablePath() });
}
