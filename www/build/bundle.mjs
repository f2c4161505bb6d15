// esbuild, with the import suffixes that www/embed.d.ts declares.
import { readdir, readFile } from "node:fs/promises";
import { basename, join, relative, resolve, sep } from "node:path";
import { xz } from "@napi-rs/lzma";
import { build, transform } from "esbuild";

// 85 characters that need no escape in a string inside a script element. engine/embedded.ts has the
// reverse. Base 64 would make the page 7% larger.
const DIGITS = Buffer.from(Array.from({ length: 87 }, (_, index) => 35 + index)).filter(
  (code) => !"<\\".includes(String.fromCharCode(code)),
);

/** xz in base 85: a digit that counts the padding, then five digits for every four bytes. */
export function pack(bytes) {
  const zipped = xz.compressSync(bytes);
  const padding = -zipped.length & 3;
  const words = Buffer.concat([zipped, Buffer.alloc(padding)]);
  const text = Buffer.alloc(1 + (words.length / 4) * 5, DIGITS[padding]);
  for (let word = 0; word < words.length / 4; word++) {
    let value = words.readUInt32BE(word * 4);
    for (let place = 5; place > 0; place--, value = Math.floor(value / 85)) {
      text[word * 5 + place] = DIGITS[value % 85];
    }
  }
  return text.toString("ascii");
}

/** The text files under a folder by relative path, without a sample's answer sheets. */
async function readFolder(folder) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile() && !/^(expected|unfiltered)/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  const files = {};
  for (const path of paths) {
    const bytes = await readFile(path);
    if (!bytes.includes(0)) files[relative(folder, path).replaceAll(sep, "/")] = bytes.toString();
  }
  return files;
}

const embedders = {
  text: (path) => readFile(path, "utf8"),
  packed: async (path) => pack(await readFile(path)),
  folder: async (path) => pack(JSON.stringify(await readFolder(path))),
  worker: async (path) => (await bundle(path)).script,
};

const embed = {
  name: "embed",
  setup(plugin) {
    // xz-decompress and Pyodide use these only in Node.js.
    plugin.onResolve({ filter: /^(stream\/web|ws|node:.*)$/ }, ({ path }) => ({
      path,
      namespace: "nothing",
    }));
    plugin.onLoad({ filter: /./, namespace: "nothing" }, () => ({ contents: "" }));
    plugin.onResolve({ filter: /\?(text|packed|folder|worker)$/ }, async (request) => {
      const [name, namespace] = request.path.split("?");
      const { kind, resolveDir } = request;
      if (namespace === "folder") return { path: resolve(resolveDir, name), namespace };
      const { path, errors } = await plugin.resolve(name, { kind, resolveDir });
      return { path, errors, namespace };
    });
    for (const [namespace, read] of Object.entries(embedders)) {
      plugin.onLoad({ filter: /./, namespace }, async ({ path }) => ({
        contents: await read(path),
        loader: "text",
      }));
    }
  },
};

const OPTIONS = {
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".svg": "dataurl" },

  outdir: "out",
  write: false,
  plugins: [embed],
};

const NO_ADDRESS = { "import.meta.url": '"about:blank"' };

/** Bundles one entry point as a classic script: pages opened from disk cannot load modules. */
export async function bundle(entry) {
  const options = { ...OPTIONS, entryPoints: [entry], format: "iife", define: NO_ADDRESS };
  return { script: (await build(options)).outputFiles[0].text };
}

/**
 * Bundles an entry point as two classic scripts. `extras` has what is reached only through
 * `import()`, and `main` works without it. Each registers modules, which app/boot.ts runs.
 */
export async function bundleInTwo(entry, define) {
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    entryPoints: { main: entry },
    format: "esm",
    splitting: true,
    metafile: true,
    define: { ...NO_ADDRESS, ...define },
  });
  const needed = new Set(["out/main.js"]);
  for (const path of needed) {
    const imports = metafile.outputs[path].imports.filter((it) => it.kind === "import-statement");
    imports.forEach((it) => needed.add(it.path));
  }
  const scripts = { main: "", extras: "" };
  const asFunction = { format: "cjs", minify: true, supported: { "dynamic-import": false } };
  for (const { path, text } of outputFiles.filter((file) => file.path.endsWith(".js"))) {
    const { code } = await transform(text, asFunction);
    scripts[needed.has(`out/${basename(path)}`) ? "main" : "extras"] +=
      `pageModules["./${basename(path)}"]=(module,require)=>{"use strict";${code}};\n`;
  }
  return { ...scripts, style: outputFiles.find((file) => file.path.endsWith("main.css")).text };
}
