// Node cannot fetch a file URL, so the module is read from disk here. `init()` then has nothing left to do.
import { readFileSync } from "node:fs";
import { initSync } from "./suspectra.js";

initSync({ module: readFileSync(new URL("./suspectra_bg.wasm", import.meta.url)) });

export * from "./suspectra.js";
export { default } from "./suspectra.js";
