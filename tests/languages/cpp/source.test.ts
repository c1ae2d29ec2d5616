import { describe, expect, it } from "vitest";
import { errorsOf } from "../../../languages/cpp/diagnostics.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { scaffoldOf } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { literalCase } from "../../../orchestrator/exercise/judge/written-case.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";

const cpp = await loadLanguage("cpp");
const BODY = '{\n        // TODO: implement via TDD\n        throw logic_error("Not implemented");\n    }';

describe("the scaffold", () => {
  it("types a stub by the examples, and renames a keyword", () => {
    const subject = problem("f(grid: string[][], new: number): number", "", [[[["a"]], 3e9], 0.5]);
    expect(scaffoldOf(subject, cpp).implementation).toBe(
      `class Solution {\npublic:\n    double f(vector<vector<char>>& grid, long long new_) ${BODY}\n};\n`,
    );
  });

  it("offers the helpers that the problem needs, and nothing else as one", () => {
    const { test } = scaffoldOf(problem("f(head: ListNode | null): number", ""), cpp);
    expect(cpp.helpersIn(test)).toEqual([expect.stringContaining("sameAnswer"), expect.stringContaining("toList")]);
  });

  it("fills the bodies of LeetCode's own starter", () => {
    const starters = { cpp: "class Solution {\r\npublic:\r\n    uint32_t f(uint32_t n) {\r\n        \r\n    }\r\n};" };
    expect(scaffoldOf({ ...problem("f(n: number): number", ""), starters }, cpp).implementation).toBe(
      `class Solution {\npublic:\n    uint32_t f(uint32_t n) ${BODY}\n};\n`,
    );
  });

  it("gives the tests the problem's kind of Node, and its helpers", () => {
    const { test } = scaffoldOf(problem("f(n: _Node): _Node", "Copy the graph."), cpp);
    expect(test).toContain("using leetcode::graph::Node;");
    expect(cpp.helpersIn(test).join()).toMatch(/toGraph.*sharesNodes/);
    expect(cpp.helpersIn(test).join()).not.toContain("toTree");
  });

  it.each([
    ["f(options: unknown): number", "has no form in C++"],
    ["delete(n: number): number", "cannot be a name"],
  ])("refuses %s", (signature, cause) => {
    expect(() => scaffoldOf(problem(signature, ""), cpp)).toThrow(cause);
  });
});

it("writes a case with plain assertions", () => {
  const subject = problem("f(nums: number[], word: string): number[]", "");
  const { implementation: code } = scaffoldOf(subject, cpp);
  const cases = [literalCase([[1, 6], 'a"b'], [0, 1])];
  expect(cpp.writeTest({ name: "finds -1", shape: shapeOf(subject), cases, code })).toBe(`TEST(Solution, FindsMinus1) {
    vector<int> nums{1, 6};
    EXPECT_EQ(Solution().f(nums, "a\\"b"), (vector<int>{0, 1}));
}`);
});

it("reads the public signatures of a solution", () => {
  const source = `struct ListNode { int val; ListNode(int x) {} };
    class Solution { int helper(int n); public: std::vector<long long> f(const vector<vector<char>> &grid, ListNode *head); };`;
  expect(cpp.readSignatures(source)).toEqual([
    {
      kind: "function",
      name: "f",
      params: [
        { name: "grid", type: "string[][]" },
        { name: "head", type: "ListNode | null" },
      ],
      returns: "number[]",
    },
  ]);
});

it("names a string in a compiler's error as people write it", () => {
  const output = "/w/a.cpp:2:5: error: cannot convert 'std::vector<std::__cxx11::basic_string<char> >' to 'int'";
  expect(errorsOf({ output }, "/w")).toMatchObject([{ message: "cannot convert 'std::vector<std::string>' to 'int'" }]);
});
