import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];
const SECURE_ONLY = ["randomUUID", "subtle", "clipboard", "serviceWorker", "wakeLock", "share"];
const NO_MARKUP = "Users' text is never markup.";
const VARIABLE = "VariableDeclaration[kind!='const']";

export default [
  { ignores: ["wire.d.ts", "bundled/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["page/**/*.ts?(x)"] })),
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-lines": ["error", 450] } },
  {
    files: ["page/**/*.{js,ts,tsx}"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".js", ".ts", ".tsx"],
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "max-lines-per-function": ["error", 60],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: NO_MARKUP })),
        ...SECURE_ONLY.map((property) => ({ property, message: "The page runs on plain http." })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXIdentifier[name='dangerouslySetInnerHTML']", message: NO_MARKUP },
        {
          selector: `:matches(Program, ExportNamedDeclaration) > ${VARIABLE}`,
          message: "State belongs to the seat, the room or a component, and never to a module.",
        },
      ],
    },
  },
  {
    files: ["tests/**", "scripts/**", "benches/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
