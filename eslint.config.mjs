import js from "@eslint/js";

export default [
  { ignores: ["*", "!pr_cli/"] },
  {
    files: ["pr_cli/web/**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's names
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text goes into a page as text nodes.",
        })),
      ],
    },
  },
];
