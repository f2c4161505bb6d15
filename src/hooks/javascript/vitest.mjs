// Vitest has no flag for its test runner. A reporter can set one, and leave the rest of the
// project's configuration alone. This module is that reporter, and in a worker it is the runner.
import { fileURLToPath } from "node:url";
import hook from "./vitest-classes.cjs";

async function runner() {
  /** @type {(name: string) => Promise<any>} */
  const load = (name) => import(/* @vite-ignore */ name);
  const { TestRunner, chai } = await load("vitest");
  if (TestRunner) return hook.runner(TestRunner, TestRunner.getTestFn, chai);
  // Before Vitest 4.1.
  const { VitestTestRunner } = await load("vitest/runners");
  return hook.runner(VitestTestRunner, (await load("vitest/suite")).getFn, chai);
}

export default "__vitest_worker__" in globalThis
  ? await runner()
  : hook.reporter(fileURLToPath(import.meta.url));
