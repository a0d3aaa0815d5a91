import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["templates/assets/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // site.js declares the one global that the other scripts share.
  {
    files: ["templates/assets/*.js"],
    ignores: ["templates/assets/site.js"],
    languageOptions: { globals: { spellbook: "readonly" } },
  },
];
