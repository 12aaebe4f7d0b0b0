import js from "@eslint/js";
import globals from "globals";

// tutor/table/assets.py joins the modules, and understands only these forms.
const JOINABLE = 'Write `import { a } from "./x.js"` and `export function|const|class name`.';
const UNJOINABLE = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportSpecifier",
];

export default [
  { ignores: ["**/.*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    files: ["tutor/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", "fetch", "XMLHttpRequest", "WebSocket"],
      "no-restricted-syntax": ["error", { selector: UNJOINABLE.join(", "), message: JOINABLE }],
    },
  },
  // The browser loads the course's modules as they are.
  { files: ["tutor/launcher/**/*.js"], rules: { "no-restricted-syntax": "off" } },
  {
    // The site's own loading, which a browser runs as modules. It fetches only the site's files.
    files: ["tutor/launcher/site/front/*"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-globals": "off" },
  },
];
