import type { Terms } from "../language.ts";

export const TERMS: Terms = {
  framework: "JUnit",
  assertion: ({ kind, name }) =>
    kind === "class" ? "assertEquals(..., obj.method(...))" : `assertEquals(..., new Solution().${name}(...))`,
  anAssertion: "an `assertEquals(...)`",
  test: "@Test method",
  guide:
    "The code is Java as LeetCode takes it: `java.util.*` and its node classes are there already, and there is no package. The solution keeps the stub's class and signatures. Each test is a JUnit 5 method of `SolutionTest`, `@Test void name()`, with a name of its own. Compare arrays with `assertArrayEquals`. Write a list that holds null with `Arrays.asList`, since `List.of` throws.",
};
