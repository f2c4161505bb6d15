// Packs each test runner's hook as one file, as the downloads.json beside its source says.
import { readdir, readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { zipSync } from "fflate";

const HOOKS = new URL("../../src/hooks/", import.meta.url);
// A bundle's CommonJS modules need `require`, which an ES module lacks.
const REQUIRE =
  'import { createRequire as suspectraRequire } from "node:module";\n' +
  "const require = suspectraRequire(import.meta.url);";

const packers = {
  copy: ({ sources }, folder) => readFile(new URL(sources[0], folder)),
  async zip({ sources }, folder) {
    const read = async (name) => [name, await readFile(new URL(name, folder))];
    // Stored, so that the page's own compression does the work and no reader needs zlib.
    const options = { level: 0, mtime: "2020-01-01T12:00" };
    return zipSync(Object.fromEntries(await Promise.all(sources.map(read))), options);
  },
  async esbuild({ file, sources }, folder) {
    const isModule = file.endsWith(".mjs");
    const { outputFiles } = await build({
      entryPoints: [sources[0]],
      absWorkingDir: fileURLToPath(folder),
      bundle: true,
      platform: "node",
      packages: "external",
      format: isModule ? "esm" : "cjs",
      banner: isModule ? { js: REQUIRE } : {},
      logLevel: "error",
      write: false,
    });
    return outputFiles[0].contents;
  },
};

/** The bytes of each hook, by the name of its file. */
export async function packHooks() {
  const packed = new Map();
  const lists = (await readdir(HOOKS, { recursive: true })).filter((path) =>
    path.endsWith("downloads.json"),
  );
  for (const list of lists.sort().map((path) => new URL(path, HOOKS))) {
    for (const hook of JSON.parse(await readFile(list, "utf8"))) {
      packed.set(hook.file, await packers[hook.pack](hook, new URL(".", list)));
    }
  }
  return packed;
}
