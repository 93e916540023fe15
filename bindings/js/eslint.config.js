// Paths are from the root of the repository, so that the examples are linted too.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist", "**/build"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ["**/*.js", "**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["**/demo.test.js", "**/demo.js"], languageOptions: { globals: globals.browser } },
];
