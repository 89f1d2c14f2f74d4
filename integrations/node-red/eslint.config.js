const js = require("@eslint/js");
const globals = require("globals");

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

module.exports = [
  { ignores: [".node-red"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { ignores: ["resources/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    files: ["resources/**"],
    languageOptions: { globals: { ...globals.browser, RED: "readonly" } },
    rules: {
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Data stays text." }))],
    },
  },
  { files: ["test/**"], languageOptions: { globals: { RED: "readonly" } } },
];
