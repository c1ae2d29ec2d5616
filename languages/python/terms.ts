import type { Terms } from "../language.ts";

export const TERMS: Terms = {
  framework: "pytest",
  assertion: ({ kind, name }) =>
    kind === "class" ? "assert obj.method(...) == ..." : `assert Solution().${name}(...) == ...`,
  anAssertion: "an `assert` statement",
  test: "test_ function",
  guide:
    "The code is Python 3 as LeetCode takes it: its usual imports, such as `List` and `deque`, and its node classes are there already. The solution keeps the stub's class and signatures. Each test is a top-level pytest function, `def test_name():`, with a name of its own and a plain `assert`.",
};
