// The page's only plain script. The rest of the code is packed, and the page's policy names its hashes.
import { pagePart, unpack } from "../engine/embedded";

interface Module {
  exports: unknown;
}

const definitions: Record<string, (module: Module, require: typeof load) => void> = {};
const loaded = new Map<string, Module>();

function load(name: string): unknown {
  let module = loaded.get(name);
  if (!module) {
    loaded.set(name, (module = { exports: {} }));
    definitions[name]?.(module, load);
  }
  return module.exports;
}

async function define(part: "main" | "extras"): Promise<void> {
  const packed = pagePart(part);
  if (!packed) return;
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(await unpack(packed));
  document.head.appendChild(script).remove();
}

Object.assign(globalThis, { pageModules: definitions });
void Promise.all([define("main"), define("extras")]).then(
  () => load("./main.js"),
  // Unpacking needs WebAssembly. A report stays readable without it.
  () =>
    document
      .getElementById("app")
      ?.prepend("WebAssembly is blocked here, so Suspectra cannot start."),
);
