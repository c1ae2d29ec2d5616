import type { Terms } from "../language.ts";

export const TERMS: Terms = {
  framework: "GoogleTest",
  assertion: ({ kind, name }) =>
    kind === "class" ? "EXPECT_EQ(obj.method(...), ...)" : `EXPECT_EQ(Solution().${name}(...), ...)`,
  anAssertion: "an `EXPECT_EQ(...)`",
  test: "TEST() block",
  guide:
    "The code is C++ as LeetCode takes it: the standard headers, `using namespace std` and its node classes are there already, and there is no `main`. The solution keeps the stub's class and signatures. Each test is a GoogleTest block, `TEST(Solution, Name)`, with a name of its own. An argument that is taken by reference must be a variable, and a braced list inside `EXPECT_EQ` needs parentheses around it.",
};
