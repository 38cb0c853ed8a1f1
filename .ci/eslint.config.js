import js from "@eslint/js";
import globals from "globals";

const parsesHTML = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...parsesHTML.map((property) => ({ property, message: "A spec's text must stay text." }))],
    },
  },
];
