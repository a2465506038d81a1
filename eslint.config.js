import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "site/", "test-results/", "fuzz/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // People's text must stay text, so nothing may parse a string as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
