import { describe, expect, it } from "vitest";
import { scaffoldOf } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { folder } from "../../support/folders.ts";
import { python } from "./support.ts";

const BODY = '        # TODO: implement via TDD\n        raise NotImplementedError("Not implemented")\n';

describe("the scaffold", () => {
  it("is typed, and renames a keyword", () => {
    const subject = problem("f(from: TreeNode | null, x: number[]): boolean", "", [[[1], [0.5]], true]);
    const { implementation, test } = scaffoldOf(subject, python);
    expect(implementation).toContain(`def f(self, from_: Optional[TreeNode], x: List[float]) -> bool:\n${BODY}`);
    expect(test).toMatch(
      /^from solve_sample import Solution\nfrom leetcode_support import to_tree, from_tree, TreeNode, close_to\n/,
    );
    expect(python.helpersIn(test)).toEqual([
      expect.stringMatching(/^to_tree\(/),
      expect.stringMatching(/^from_tree\(/),
      expect.stringContaining("close_to("),
    ]);
  });

  it("fills a starter's methods, and leaves its comments", () => {
    const note = '"""\nclass Node:\n    def __init__(self):\n        pass\n"""\n';
    const [one, two] = [
      "class Box:\n    def __init__(self):\n",
      '    def f(self):\n        """\n        Go.\n        """\n',
    ];
    const starters = { python: `${note}${one}        \n\n${two}        ` };
    expect(scaffoldOf({ ...problem(["Box()", "f(): void"], ""), starters }, python).implementation).toBe(
      `${note}${one}${BODY}\n${two}${BODY}`,
    );
  });

  it.each(["f(g: Robot): number", "pass(n: number): number"])("refuses %s", (signature) => {
    expect(() => scaffoldOf(problem(signature, ""), python)).toThrow("has no form in Python");
  });
});

it("reads signatures from annotations and docstrings", () => {
  const source = `class ListNode:
    def __init__(self, x): pass
    def show(self): pass
class Solution:
    def f(self, a: list[List[float]], h: 'Optional[ListNode]', b) -> None: pass
    def _g(self): pass
def old(s):
    """
    :type s: str
    :rtype: List[bool]
    """
`;
  const params = (...types: string[]) => types.map((type) => ({ type }));
  expect(python.readSignatures(source)).toMatchObject([
    { name: "f", params: params("number[][]", "ListNode | null", "unknown"), returns: "void" },
    { name: "old", params: params("string"), returns: "boolean[]" },
  ]);
});

describe("Ruff", () => {
  const text = "x=['aaaaaaaa','bbbbbbbb']";
  it.each([
    [{}, 'x = ["aaaaaaaa", "bbbbbbbb"]\n'],
    [{ "ruff.toml": "[format]\nquote-style = 'single'" }, "x = ['aaaaaaaa', 'bbbbbbbb']\n"],
    [{ "pyproject.toml": "[tool.black]\nline-length = 20" }, 'x = [\n    "aaaaaaaa",\n    "bbbbbbbb",\n]\n'],
  ])("formats with the settings %j", async (files, formatted) => {
    expect(await python.formatter.format(folder(files), "a/b.py", text)).toBe(formatted);
  });

  it("formats docstrings, tuples and numbers", async () => {
    const messy = "def f():\n  '''Go. '''\n  return 1E5, 0XFF, .5\n";
    expect(await python.formatter.format(folder(), "b.py", messy)).toContain("\n    return 1e5, 0xFF, 0.5");
  });

  it("removes unused imports, reports the rest, and knows LeetCode's names", async () => {
    const rest = "def f(a: List[int]):\n    b = 1\n    return deque(a)\n";
    const root = folder({ "a.py": `import os\nfrom math import pi, e\n${rest}` });
    expect(await python.linter.lint(root, ["a.py"], true, new AbortController().signal)).toEqual({
      fixed: { "a.py": rest },
      findings: [{ path: "a.py", text: expect.stringMatching(/^line 2: .*F841/) }],
    });
  });
});

it("submits a solution without what LeetCode has already", () => {
  const kept = "class Solution:\n    def f(self): return ListNode()\n";
  const source = `from leetcode_support import TreeNode\nclass ListNode: pass\n\n${kept}\nif __name__ == "__main__":\n    main()\n`;
  expect(python.submission.text(source)).toBe(kept);
});

it("adds a test with the helpers that it needs, and takes nothing away", () => {
  const own = "\n\ndef unused():\n    pass\n";
  const test = "def test_it():\n    assert from_list(to_list([])) == any_order([])";
  expect(python.addTest(`from leetcode_support import to_list, to_tree\n${own}`, test)).toBe(
    `from leetcode_support import to_list, to_tree, any_order, from_list\n${own}\n\n${test}\n`,
  );
});
