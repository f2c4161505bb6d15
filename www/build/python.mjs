// Python's library for the page: the standard one, with the playground's modules and `run`'s tracer.
import { readdir, readFile } from "node:fs/promises";
import { unzipSync, zipSync } from "fflate";
import { loadPyodide } from "pyodide";

const OWN = new URL("../classroom/sandbox/python/", import.meta.url);
const HOOKS = new URL("../../src/hooks/python/", import.meta.url);
const SHARED = ["changes", "monitoring", "source", "tracer"].map((name) => `suspectra_${name}.py`);

/** Compiles every module that starting the playground imports, which is otherwise most of its start. */
const COMPILE = `
import sys, classroom_host
from importlib._bootstrap_external import _code_to_hash_pyc
loaded = [it for it in list(sys.modules.values()) if (getattr(it, "__file__", None) or "").endswith(".py")]
codes = {it.__file__: it.__loader__.get_code(it.__spec__.name) for it in loaded if it.__spec__.origin != "frozen"}
{path: _code_to_hash_pyc(code, bytes(8), checked=False) for path, code in codes.items()}
`;

export const pyodideFile = (name) => readFile(new URL(import.meta.resolve(`pyodide/${name}`)));

export async function pythonLibrary() {
  const files = unzipSync(await pyodideFile("python_stdlib.zip"));
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  const own = (await readdir(OWN)).filter((name) => name.endsWith(".py"));
  for (const name of [...own, ...SHARED]) {
    files[name] = await readFile(new URL(name, own.includes(name) ? OWN : HOOKS));
    python.FS.writeFile(name, files[name]);
  }
  for (const [path, code] of Object.entries(python.runPython(COMPILE).toJs())) {
    files[`${path.replace(/^.*(\.zip|\/home\/pyodide)\//, "")}c`] = code;
  }
  return zipSync(files, { mtime: "2020-01-01T12:00" });
}
