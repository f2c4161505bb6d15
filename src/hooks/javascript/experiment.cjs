// In an experiment, loaded into every Node process and worker. Whoever reads the changed file gets
// the changed text, so each runner's own compiler applies to it.
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

const orderFile = String(process.env.SUSPECTRA_EXPERIMENT);
/** @type {import("./types").Order} */
const order = JSON.parse(fs.readFileSync(orderFile, "utf8"));

/** @param {{ path: string, text: string }} change */
function apply(change) {
  const { readFile, readFileSync, writeFileSync, promises } = fs;
  const name = path.basename(change.path);
  const original = readFileSync(change.path, "utf8");
  // A small change often breaks the types, and ts-jest would then refuse to run it.
  const isTyped = /\.[cm]?tsx?$/.test(name) && !change.text.startsWith("#!");
  const text = isTyped ? `// @ts-nocheck\n${change.text}` : change.text;

  /**
   * By its name and content, since the tests may load a copy or follow a link.
   * @param {unknown} file
   * @param {any} content
   */
  function changed(file, content) {
    const isOurs = String(file).split("?")[0]?.endsWith(name) && content?.toString() === original;
    if (!isOurs) return content;
    writeFileSync(path.join(path.dirname(orderFile), "applied"), "");
    return typeof content === "string" ? text : Buffer.from(text);
  }

  /** @type {(holder: object, method: string, apply: ProxyHandler<any>["apply"]) => void} */
  const wrap = (holder, method, apply) =>
    void Reflect.set(holder, method, new Proxy(Reflect.get(holder, method), { apply }));
  wrap(fs, "readFileSync", (read, _, given) => changed(given[0], read(...given)));
  wrap(promises, "readFile", async (read, _, given) => changed(given[0], await read(...given)));
  wrap(fs, "readFile", (_read, _, given) => {
    const done = given.pop();
    /** @type {(error: unknown, content: unknown) => void} */
    const pass = (error, content) => done(error, changed(given[0], content));
    Reflect.apply(readFile, fs, [...given, pass]);
  });
  Module.syncBuiltinESMExports();
  // Since Node 22, modules are read in a way that the wrappers do not see.
  Module.registerHooks?.({
    load(url, context, next) {
      const loaded = next(url, context);
      return { ...loaded, source: changed(url, loaded.source) };
    },
  });
}

let turns = 0;
const counter = Object.assign((/** @type {number} */ wanted) => ++turns === wanted, {
  take: () => [turns, (turns = 0)][0],
});
Object.defineProperty(globalThis, "__suspectraTurn", { value: counter, configurable: true });
// The test's own frame says how far it got.
Error.stackTraceLimit = 100;
if (order.change) apply(order.change);
