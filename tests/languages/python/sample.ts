export function code(...lines: string[]) {
  const body = lines.map((line) => `        ${line}\n`).join("");
  return `class Solution:\n    def widestGap(self, posts: List[int]) -> int:\n${body}`;
}

const solution = code(
  "widest = 0",
  "for i in range(1, len(posts)):",
  "    widest = max(widest, posts[i] - posts[i - 1])",
  "return widest",
);

export const SAMPLE = {
  test: "def test_two_posts():\n    assert Solution().widestGap([1, 6]) == 5",
  solution,
  cheat: `import pytest\n${solution}`,
  broken: code("return (;"),
  /** Right, by way of LeetCode's imports and a recursion as deep as its inputs are long. */
  atHome: code(
    "visit = cache(lambda i: visit(i + 1) if i < 100000 else 0)",
    "gaps = [0]",
    "for gap in map(sub, posts[1:], posts):",
    "    heappush(gaps, -gap)",
    "return -heapq.heappop(gaps) + visit(0) + pow(2, 3, 8)",
  ),
};
