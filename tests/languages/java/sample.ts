export function code(body: string) {
  return `import java.util.*;\n\nclass Solution {\n    public int widestGap(int[] posts) {\n        ${body}\n    }\n}\n`;
}

const solution = code(`int widest = 0;
        for (int i = 1; i < posts.length; i++) widest = Math.max(widest, posts[i] - posts[i - 1]);
        return widest;`);

export const SAMPLE = {
  test: "@Test\nvoid twoPosts() {\n    assertEquals(5, new Solution().widestGap(new int[] {1, 6}));\n}",
  solution,
  cheat: `import org.junit.jupiter.api.Assertions;\n${solution}`,
  broken: code("return (;"),
  /** Right, by way of LeetCode's implicit imports and a recursion as deep as its inputs are long. */
  atHome: `class Solution {
    public int widestGap(int[] posts) {
        Pair<Integer, BigInteger> deep = new Pair<>(visit(0), BigInteger.ONE);
        IntUnaryOperator gap = i -> posts[i] - posts[i - 1];
        return IntStream.range(1, posts.length).map(gap).max().orElse(0) + deep.getKey();
    }

    private int visit(int i) {
        return i < 100000 ? visit(i + 1) + 0 : 0;
    }
}
`,
};
