// ESLint's recommended rules for all JavaScript, with the globals of the place where each file runs.
import js from "@eslint/js";
import globals from "globals";

const BROWSER_ONLY = ["web/**", "templates/**"];

export default [
  { ignores: ["build/", "vendor/"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: BROWSER_ONLY, languageOptions: { globals: globals.node } },
  {
    // Tests hand functions to a page.
    files: [...BROWSER_ONLY, "tests/**", "examples/**"],
    languageOptions: { globals: globals.browser },
  },
];
