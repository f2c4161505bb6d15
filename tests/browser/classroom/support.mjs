import { openPage } from "../support.mjs";

/** Opens a part of the classroom with the network switched off. */
export const openRoom = (t, path, options) =>
  openPage(t, { hash: `#classroom/${path}`, offline: true, ...options });

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

export const editor = (page, name) => page.getByRole("textbox", { name, exact: true });

/** Replaces all the text of a code editor. */
export async function write(page, name, text) {
  await editor(page, name).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Clicks something that saves a file, and returns the file's path. */
export async function saved(page, name, folder) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = `${folder}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}
