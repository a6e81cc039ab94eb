import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 140 }],
      // Scripts share their names, and the type check finds one that is not declared.
      "no-undef": "off",
    },
  },
  { files: ["**/testdata/*.js"], languageOptions: { sourceType: "module" } },
];
