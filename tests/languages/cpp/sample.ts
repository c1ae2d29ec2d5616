export const code = (body: string) =>
  `class Solution {\npublic:\n    int widestGap(vector<int>& posts) {\n        ${body}\n    }\n};\n`;

const solution = code(`int widest = 0;
        for (int i = 1; i < posts.size(); i++) widest = max(widest, posts[i] - posts[i - 1]);
        return widest;`);

export const SAMPLE = {
  test: "TEST(Solution, TwoPosts) {\n    vector<int> posts{1, 6};\n    EXPECT_EQ(Solution().widestGap(posts), 5);\n}",
  solution,
  cheat: `#include <gtest/gtest.h>\n${solution}`,
  broken: code("return (;"),
  /** Right, by way of LeetCode's implicit includes and a recursion as deep as its inputs are long. */
  atHome: code(`priority_queue<int> gaps;
        function<int(int)> visit = [&](int i) { return i < 100000 ? visit(i + 1) + 0 : 0; };
        for (int i = 1; i < posts.size(); i++) gaps.push(posts[i] - posts[i - 1]);
        return (gaps.empty() ? 0 : gaps.top()) + visit(0);`),
};
