// The paths are relative to the checkout's root, which is where `npm run check` starts ESLint.
import js from "@eslint/js";

export default [
  {
    files: ["pr_cli/web/**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc checks this, and knows the browser's globals
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Add text to a page as text nodes, so that it is never read as HTML.",
        })),
      ],
    },
  },
];
