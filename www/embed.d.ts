// What an import can embed in the page. www/build/bundle.mjs implements these suffixes.

/** A file's text. */
declare module "*?text" {
  const text: string;
  export default text;
}

/** A file's bytes, compressed. `unpack` in engine/embedded.ts restores them. */
declare module "*?packed" {
  const packed: string;
  export default packed;
}

/** A folder's text files, compressed. `unpackFolder` in engine/embedded.ts restores them. */
declare module "*?folder" {
  const packed: string;
  export default packed;
}

/** A module bundled by itself. `spawn` in engine/embedded.ts runs it as a worker. */
declare module "*?worker" {
  const script: string;
  export default script;
}

declare module "*.css";

declare module "*.svg" {
  const url: string;
  export default url;
}

declare module "pyodide/pyodide.asm.mjs" {
  import type { loadPyodide } from "pyodide";
  const create: NonNullable<Parameters<typeof loadPyodide>[0]>["createPyodideModule"];
  export default create;
}
