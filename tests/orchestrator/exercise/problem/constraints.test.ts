import { expect, it } from "vitest";
import { countedLimits, touchesBound, violations } from "../../../../orchestrator/exercise/problem/constraints.ts";
import { parseProblem } from "../../../../orchestrator/exercise/problem/parse.ts";

const GRID = [
  [2, 3],
  [4, 5],
];

function problemWith(...constraints) {
  const list = constraints.map((line) => `- ${line}`).join("\n");
  return parseProblem(`# T\nInput: a = [2,3], k = 2, g = [[2,3],[4,5]]\nOutput: 1\n\n**Constraints:**\n\n${list}`);
}

it.each([
  ["1 <= a.length <= 10^5", [[1], 2], [[], 2]],
  ["-2^31 <= a[i], k <= 2^31 - 1", [[-(2 ** 31)], 2 ** 31 - 1], [[1], 2 ** 31]],
  ["k <= 2 * 10<sup>4</sup>", [[], 20000], [[], 20001]],
  ["0 ≤ k ≤ 10⁴.", [[], 10000], [[], 10001]],
  ["0 < k < 1,000", [[], 999], [[], 1000]],
  ["k >= 1 and k <= 1e3", [[], 1], [[], 0]],
  ["1 <= k <= a.length", [[5, 5, 5], 3], [[5, 5], 3]],
  ["0 <= g[i][j] <= 9", [[], 2, [[9]]], [[], 2, [[1], [10]]]],
  ["g[i][0] <= 4", [[], 2, [[4, 8]]], [[], 2, [[5, 1]]]],
])("reads %s", (constraint, atLimit, beyond) => {
  const problem = problemWith(`\`${constraint}\``);
  expect(violations(problem, atLimit)).toEqual([]);
  expect(touchesBound(problem, atLimit)).toBe(true);
  expect(violations(problem, beyond)).toEqual([constraint]);
  expect(touchesBound(problem, beyond)).toBe(false);
});

it("follows names that the constraints define", () => {
  const problem = problemWith("n == g.length == g[i].length", "2 <= n <= 9");
  expect(violations(problem, [[], 2, GRID])).toEqual([]);
  expect(violations(problem, [[], 2, [[1]]])).toEqual(["2 <= n <= 9"]);
  expect(violations(problem, [[], 2, [[1, 2], [3]]])).toEqual(["n == g.length == g[i].length"]);
});

it("counts a tree's nodes without its gaps", () => {
  const count = "The number of nodes in the tree is in the range [1, 2].";
  const problem = parseProblem(
    `# T\nfunction f(root: TreeNode | null): number\nInput: root = [1]\nOutput: 1\nConstraints:\n${count}\n1 <= Node.val`,
  );
  expect(violations(problem, [[1, null, 2]])).toEqual([]);
  expect(violations(problem, [[1, 0, 2]])).toEqual([count, "1 <= Node.val"]);
});

it.each([
  ["a bound that an example breaks", "k <= 1"],
  ["a power that pasting flattened", "k <= 105"],
  ["a condition", "k <= 5 if a is sorted"],
  ["a wrapped condition", "k <= 5\n  if a is sorted"],
  ["a nested item", "If a is sorted:\n  - k <= 5"],
  ["an alternative", "k == 2 or k == 900"],
  ["an unknown name", "k <= limit"],
  ["two free indexes", "a[i] < g[j][1] + 1"],
  ["a follow-up", "a is sorted\n\n**Follow up:**\n\n- k <= 5"],
])("raises no alarm on %s", (_, constraint) => {
  const problem = problemWith(constraint);
  expect(violations(problem, [[7], 900, GRID])).toEqual([]);
  expect(touchesBound(problem, [[7], 900, GRID])).toBeUndefined();
});

it("takes a single element as an edge, and a middling input as none", () => {
  const problem = problemWith("0 <= a.length <= 9");
  expect(touchesBound(problem, [[7], 2, GRID])).toBe(true);
  expect(touchesBound(problem, [[7, 8], 2, GRID])).toBe(false);
});

it.each([
  ["0 <= start_i <= end_i <= 10^4", 10_000],
  ["-2^31 <= x < 2^31", 2 ** 31 - 1],
  ["Each cell is in the range [-7, 2 * 10^3].", 2000],
])("counts a value at an end of %s, although it cannot tell whose limit that is", (constraint, value) => {
  const problem = problemWith("1 <= g.length <= 50", constraint);
  const withCell = (cell) => [
    [3, 3],
    3,
    [
      [3, 3],
      [3, cell],
    ],
  ];
  expect([touchesBound(problem, withCell(value)), touchesBound(problem, withCell(5))]).toEqual([true, false]);
  expect(violations(problem, withCell(value + 1))).toEqual([]);
  expect(countedLimits(problem)).toEqual(["1 <= g.length <= 50", constraint.replace(/\.$/, "")]);
});
