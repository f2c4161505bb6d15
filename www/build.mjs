// Bundles the page, its workers and the wasm core into dist/suspectra.html, and the hooks into dist/hooks.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { bundle, bundleInTwo, pack } from "./build/bundle.mjs";
import { packHooks } from "./build/hooks.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Forbids every request, and every script but the page's own. */
function policy(...scripts) {
  const hash = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${scripts.map(hash).join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

await mkdir(here("../dist/hooks"), { recursive: true });
const hooks = {};
for (const [name, bytes] of await packHooks()) {
  await writeFile(here(`../dist/hooks/${name}`), bytes);
  hooks[name] = pack(bytes);
}

// esbuild would put an object in a part that every module shares, and leaves a string where it is.
const app = await bundleInTwo(here("app/main.tsx"), {
  PACKED_HOOKS: JSON.stringify(JSON.stringify(hooks)),
});
const boot = await bundle(here("app/boot.ts"));
const packed = (name, bytes) =>
  `<script type="text/plain" id="page-${name}">${pack(bytes)}</script>`;
const parts = {
  "{{policy}}": policy(boot.script, app.main, app.extras),
  "{{icon}}": `data:image/svg+xml;base64,${await readFile(here("icon.svg"), "base64")}`,
  "<!--style-->": `<style id="page-style">${app.style}</style>`,
  "<!--script-->": [
    packed("core", await readFile(here("generated/suspectra_bg.wasm"))),
    packed("main", app.main),
    packed("extras", app.extras),
    `<script id="page-script">${boot.script}</script>`,
  ].join(""),
};
const template = await readFile(here("index.html"), "utf8");
const page = template.replace(/{{\w+}}|<!--\w+-->/g, (marker) => parts[marker] ?? marker);

await writeFile(here("../dist/suspectra.html"), page);
const size = Buffer.byteLength(page);
console.log(`dist/suspectra.html: ${(size / 1e6).toFixed(2)} MB`);
