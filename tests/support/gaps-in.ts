// The Widest Gap problem in the other languages, and a pair that solves it in whichever its prompt shows.
import { CASES, type Case, DIR, REVIEW, write } from "./gaps.ts";
import type { Reply, Request } from "./scripted-model.ts";

const identifier = (name: string) => name.replace(/\W+/g, "_");

export const GAPS = {
  python: {
    code: `${DIR}/widest_gap.py`,
    tests: `${DIR}/test_widest_gap.py`,
    solution: `class Solution:
    def widestGap(self, posts: List[int]) -> int:
        return max((b - a for a, b in zip(posts, posts[1:])), default=0)
`,
    test: ([name, posts, gap]: Case) =>
      `def test_${identifier(name)}():\n    assert Solution().widestGap([${posts.join(", ")}]) == ${gap}\n`,
    suite: (tests: string[]) => ["from widest_gap import Solution\n", ...tests].join("\n\n"),
  },
  java: {
    code: `${DIR}/Solution.java`,
    tests: `${DIR}/SolutionTest.java`,
    solution: `class Solution {
    public int widestGap(int[] posts) {
        int widest = 0;
        for (int i = 1; i < posts.length; i++) widest = Math.max(widest, posts[i] - posts[i - 1]);
        return widest;
    }
}
`,
    test: ([name, posts, gap]: Case) =>
      `    @Test\n    void ${identifier(name)}() {\n        assertEquals(${gap}, new Solution().widestGap(new int[] {${posts.join(", ")}}));\n    }\n`,
    suite: (tests: string[]) =>
      `import static org.junit.jupiter.api.Assertions.*;\n\nimport org.junit.jupiter.api.Test;\n\nclass SolutionTest extends LeetCode {\n${tests.join("\n")}}\n`,
  },
  cpp: {
    code: `${DIR}/widest-gap.cpp`,
    tests: `${DIR}/widest-gap.test.cpp`,
    solution: `class Solution {
public:
    int widestGap(vector<int>& posts) {
        int widest = 0;
        for (size_t i = 1; i < posts.size(); i++) widest = max(widest, posts[i] - posts[i - 1]);
        return widest;
    }
};
`,
    test: ([name, posts, gap]: Case) =>
      `TEST(Solution, ${identifier(name)}) {\n    vector<int> posts{${posts.join(", ")}};\n    EXPECT_EQ(Solution().widestGap(posts), ${gap});\n}\n`,
    suite: (tests: string[]) =>
      ['#include <gtest/gtest.h>\n\n#include "leetcode.h"\n#include "widest-gap.cpp"\n', ...tests].join("\n"),
  },
};

/** Undefined for a turn in TypeScript, and for the Verifier, which sees no solution. */
export function replyIn({ role, prompt }: Pick<Request, "role" | "prompt">, solution?: string): Reply | undefined {
  const [language, gaps] = Object.entries(GAPS).find(([, { tests }]) => prompt.includes(`# ${tests}`)) ?? [];
  if (!gaps) return undefined;
  const next: [string, object] = ["handoff", { next: "continue" }];
  if (role === "Driver") return { calls: [write(gaps.tests, gaps.suite(CASES.map(gaps.test))), next] };
  if (role === "Navigator") return { calls: [write(gaps.code, solution ?? gaps.solution), next] };
  return role === "Reviewer" ? { calls: [write(`${DIR}/POST_MORTEM.${language}.md`, REVIEW)] } : undefined;
}
