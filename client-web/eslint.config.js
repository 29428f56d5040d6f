import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];
const SECURE_ONLY = ["randomUUID", "subtle", "clipboard", "serviceWorker", "wakeLock", "share"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-lines": ["error", 500] } },
  {
    files: ["page/**"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { "import-x": importX },
    rules: {
      "import-x/no-cycle": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text is never markup." })),
        ...SECURE_ONLY.map((property) => ({ property, message: "The page runs on plain http." })),
      ],
    },
  },
  {
    files: ["tests/**", "scripts/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
