import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  // A test runs in Node, and hands functions to the browser.
  { files: ["test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
