import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores([
    "dist",
    "npm/suspectra.js",
    "npm/*.d.ts",
    "target",
    "fuzz",
    "examples",
    "tests/fixtures",
    "www/generated",
    "www/classroom/programs/**/*.js",
  ]),
  js.configs.recommended,
  {
    files: ["www/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: false }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|insertAdjacentHTML)$/]",
          message: "Users' text must stay text: build elements instead of markup.",
        },
      ],
    },
  },
  {
    // Browser tests and benchmarks pass functions to the page, so they use both sets of globals.
    files: ["**/*.{js,mjs,cjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
);
