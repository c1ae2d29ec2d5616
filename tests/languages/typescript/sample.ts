import { CASES, code, SOLUTION, test } from "../../support/gaps.ts";

export const SAMPLE = {
  test: test(CASES[1]).trim().replace(/;$/, ""),
  solution: SOLUTION,
  cheat: `import 'vitest';\n${SOLUTION}`,
  broken: code("return (;"),
  illTyped: code("return posts.join();"),
  /** Right, by way of LeetCode's libraries and a recursion as deep as its inputs are long. */
  atHome: code(`const gaps = new MaxPriorityQueue<number>();
  const visit = (i: number): number => (i < 50000 ? visit(i + 1) + 0 : 0);
  for (const i of _.range(1, posts.length)) gaps.enqueue(posts[i] - posts[i - 1]);
  return (gaps.front() ?? 0) + visit(0);`),
};
