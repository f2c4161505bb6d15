// Bundles the page, its workers and the wasm core into dist/suspectra.html, the same with
// Python into dist/suspectra-python.html, and the hooks into dist/hooks.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { bundle, bundleInTwo, pack } from "./build/bundle.mjs";
import { packHooks } from "./build/hooks.mjs";
import { pyodideFile, pythonLibrary } from "./build/python.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Forbids every request, and every script but the page's own. */
function policy(workers, ...scripts) {
  const hash = (script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${scripts.map(hash).join(" ")} 'wasm-unsafe-eval'`,
    `worker-src ${workers}`,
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
const template = await readFile(here("index.html"), "utf8");
const icon = await readFile(here("icon.svg"), "base64");
const common = [
  packed("core", await readFile(here("generated/suspectra_bg.wasm"))),
  packed("main", app.main),
  packed("extras", app.extras),
];

async function writePage(name, workers, more = []) {
  const parts = {
    "{{policy}}": policy(workers, boot.script, app.main, app.extras),
    "{{icon}}": `data:image/svg+xml;base64,${icon}`,
    "<!--style-->": `<style id="page-style">${app.style}</style>`,
    "<!--script-->": [...common, ...more, `<script id="page-script">${boot.script}</script>`].join(
      "",
    ),
  };
  const page = template.replace(/{{\w+}}|<!--\w+-->/g, (marker) => parts[marker] ?? marker);
  await writeFile(here(`../dist/${name}`), page);
  console.log(`dist/${name}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
}

await writePage("suspectra.html", "blob:");
await writePage("suspectra-python.html", "blob: data:", [
  packed("python-worker", (await bundle(here("classroom/sandbox/python/python.worker.ts"))).script),
  packed("python-wasm", await pyodideFile("pyodide.asm.wasm")),
  packed("python-library", await pythonLibrary()),
]);
