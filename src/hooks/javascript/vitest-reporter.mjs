// Vitest has no flag for its test runner. A reporter can set one, and leave the rest of the
// project's configuration alone.
import { fileURLToPath } from "node:url";

export default class {
  onInit(vitest) {
    for (const { config } of vitest.projects) {
      config.runner = fileURLToPath(new URL("vitest-runner.mjs", import.meta.url));
    }
  }
}
