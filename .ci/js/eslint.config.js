import js from "@eslint/js";
import globals from "globals";

import { checked } from "./files.js";

// Tests and benchmarks hand functions to a browser, so they may name its globals too.
const GLOBALS = /** @type {const} */ ([
  ["page", globals.browser],
  ["worker", globals.serviceworker],
  ["node", { ...globals.node, ...globals.browser }],
  ["test", { ...globals.node, ...globals.browser }],
]);

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  ...GLOBALS.flatMap(([kind, names]) =>
    checked(kind).map((path) => ({ files: [path], languageOptions: { globals: names } })),
  ),
];
