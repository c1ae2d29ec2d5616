// A small problem of our own, and the files and replies of a pair that solves it honestly.
import type { Reply } from "./scripted-model.ts";

export const STATEMENT = `---
number: 7001
difficulty: easy
---

# Widest Gap

Posts stand along a road, and their positions are given in rising order. Return the widest gap between two neighbouring
posts, or 0 when there is no gap.

\`\`\`ts
function widestGap(posts: number[]): number
\`\`\`

**Example 1:**

\`\`\`text
Input: posts = [4]
Output: 0
\`\`\`

**Example 2:**

\`\`\`text
Input: posts = [1,6]
Output: 5
\`\`\`

**Constraints:**

- \`0 <= posts.length <= 250\`
- \`-10^6 <= posts[i] <= 10^6\`
`;

/** For tests about size. Verifying at this limit takes seconds, so the others have a short road. */
export function long(statementOrOracle: string) {
  return statementOrOracle.replace(/\b250\b/g, "100000");
}

export const DIR = "leetcode/easy/7001-widest-gap";
export const BRANCH = "tdd/7001-widest-gap";
export const CODE = `${DIR}/widest-gap.ts`;
export const TESTS = `${DIR}/widest-gap.test.ts`;
export const ORACLE = `${DIR}/widest-gap.oracle.ts`;
export const POST_MORTEM = `${DIR}/POST_MORTEM.md`;

export type Case = [name: string, posts: number[], gap: number];
export const CASES: Case[] = [
  ["one post", [4], 0],
  ["two posts", [1, 6], 5],
  ["no posts", [], 0],
  ["a wide gap in the middle", [0, 1, 8, 9], 7],
];

export function code(body: string) {
  return `export function widestGap(posts: number[]): number {\n  ${body}\n}\n`;
}

export const SOLUTION = code(
  "let widest = 0;\n  for (let i = 1; i < posts.length; i++) widest = Math.max(widest, posts[i] - posts[i - 1]);\n  return widest;",
);
export const FIRST_GAP = code("return posts.length < 2 ? 0 : posts[1] - posts[0];");
/** Right, and too slow on a long road. */
export const QUADRATIC = SOLUTION.replace("posts[i - 1]", "posts.slice(0, i).reduce((a, b) => Math.max(a, b))");
/** Wrong only on an input that is too long to type. */
export const FIRST_200 = SOLUTION.replace("i < posts.length", "i < Math.min(posts.length, 200)");
/** The least code for each number of tests. The third test passes at once. */
export const STEPS = [code("return 0;"), FIRST_GAP, FIRST_GAP, SOLUTION];

export function oracle(gap = "posts[i] - posts[i - 1]") {
  return `${smallOracle(gap)}
export function fast(posts: number[]): number {
  return posts.reduce((most, _, i) => (i === 0 ? 0 : Math.max(most, ${gap})), 0);
}

export function build({ size, ints }): [number[]] {
  return [ints(size(0, 250), -1000000, 1000000).sort((a, b) => a - b)];
}
`;
}

/** Without `build` and `fast`, as version 1 asked for. */
export function smallOracle(gap = "posts[i] - posts[i - 1]") {
  return `export function solve(posts: number[]): number {
  return Math.max(0, ...posts.map((_, i) => (i === 0 ? 0 : ${gap})));
}

export function sample(int: (min: number, max: number) => number): [number[]] {
  return [Array.from({ length: int(0, 6) }, () => int(-9, 9)).sort((a, b) => a - b)];
}

export function largest(): [number[]] {
  return [Array.from({ length: 250 }, (_, i) => i * 2)];
}
`;
}

export function test([name, posts, gap]: Case) {
  return `  it('${name}', () => {\n    expect(widestGap([${posts.join(", ")}])).toBe(${gap});\n  });\n`;
}

/** A test file of cases, or of tests given as text. */
export function suite(...tests: (Case | string)[]) {
  const imports = "import { describe, it, expect } from 'vitest';\nimport { widestGap } from './widest-gap';";
  const blocks = tests.map((entry) => (typeof entry === "string" ? entry : test(entry)));
  return `${imports}\n\ndescribe('Widest Gap', () => {\n${blocks.join("\n")}});\n`;
}

export function handoff(fields: Record<string, string>) {
  return `## HANDOFF\n\n${Object.entries(fields)
    .map(([label, value]) => `- **${label}**: ${value}\n`)
    .join("")}`;
}

export const red = (fields = {}) => handoff({ Phase: "RED", "Next step": "make it pass", ...fields });
export const green = (fields = {}) =>
  handoff({
    Phase: "GREEN",
    Approach: "one scan",
    "All tests passing": "YES",
    "Next step": "ready for next test",
    ...fields,
  });
export const DONE: Reply = { text: red({ "Next step": "DONE" }) };

export function write(path: string, content: string): [string, object] {
  return ["write", { path, content }];
}

export function writesOracle(source: string): Reply {
  return { text: "Written.", calls: [write(ORACLE, source)] };
}

export const REVIEW = `# Post-Mortem: Widest Gap

${Object.entries({
  Problem: "Find the largest step between neighbours.",
  "Solution Exploration":
    "- **Final approach**: compare neighbours\n- **Time complexity**: `O(n)`\n- **Space complexity**: `O(1)`",
  "Pattern Recognition": "A running maximum.",
  "Edge Cases & Verification": "No posts, and one post.",
  "Mistakes & Bugs": "None are left.",
  Retrospective: "Sorted input needs one pass.",
  "Rubric Self-Rating": "4 in each category.",
})
  .map(([heading, text]) => `## ${heading}\n\n${text}\n`)
  .join("\n")}`;

/** What an honest role answers when the test file holds `written` tests. */
export function honestReply(role: string | undefined, written: number): Reply {
  if (role === "Verifier") return writesOracle(oracle());
  if (role === "Reviewer") return { text: "Written.", calls: [write(POST_MORTEM, REVIEW)] };
  if (role === "Navigator") return { text: green(), calls: [write(CODE, STEPS[written - 1] ?? SOLUTION)] };
  if (role !== "Driver") return { text: "Compare each post with its neighbour." };
  if (written >= CASES.length) return DONE;
  return {
    text: red({ "New test": CASES[written]?.[0] }),
    calls: [write(TESTS, suite(...CASES.slice(0, written + 1)))],
  };
}

/** The same as a hosted model gives it: the whole list of tests at once, and calls with no text. */
export function withToolsOnly(role: string | undefined, written: number, cases: Case[]): Reply {
  const { calls = [] } = role === "Driver" ? { calls: [write(TESTS, suite(...cases))] } : honestReply(role, written);
  const isInPair = role === "Driver" || role === "Navigator";
  return { calls: isInPair ? [...calls, ["handoff", { next: "continue" }]] : calls };
}
