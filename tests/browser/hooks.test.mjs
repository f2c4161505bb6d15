import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { addFiles, answerSays, assertAccessible, file, openPage } from "./support.mjs";

const SOURCE = "exports.sign = (n) => {\n  if (n < 0) {\n    return 1;\n  }\n  return 1;\n};\n";
const TESTS = `const test = require("node:test");
const assert = require("node:assert");
const { sign } = require("./sign.js");
test("positive", () => assert.equal(sign(2), 1));
test("negative", () => assert.equal(sign(-2), -1));
`;

test("a whole-suite report leads to a hook, and the hook's journal to a ranking", async (t) => {
  const project = mkdtempSync(join(tmpdir(), "suspectra-"));
  t.after(() => rmSync(project, { recursive: true }));
  writeFileSync(join(project, "sign.js"), SOURCE);
  writeFileSync(join(project, "sign.test.js"), TESTS);

  const page = await openPage(t);
  await addFiles(page, [file("lcov.info", "SF:sign.js\nDA:1,1\nend_of_record\n")]);
  const refusal = page.getByRole("alert");
  await refusal.getByRole("tab", { name: "Jest", selected: true }).waitFor();
  await refusal.getByRole("tab", { name: "Python" }).click();
  await refusal.getByText("PowerShell").click();
  assert.match(await refusal.locator("pre").first().innerText(), /\$env:PYTHONPATH/);
  await assertAccessible(page);

  await refusal.getByRole("tab", { name: "node:test" }).click();
  await refusal.getByText("Linux and macOS").click();
  const saving = page.waitForEvent("download");
  await refusal.getByRole("button", { name: "suspectra-node.cjs" }).click();
  const hook = await saving;
  await hook.saveAs(join(project, hook.suggestedFilename()));
  const command = await refusal.locator("pre").first().innerText();
  spawnSync("sh", ["-c", command], { cwd: project, env: { PATH: process.env.PATH } });

  await addFiles(page, [join(project, "suspectra-journal.jsonl")]);
  await answerSays(page, "1 of 2 tests fails. Start at sign.js:3");
  await page.getByText("if (n < 0) {").first().waitFor();
});
