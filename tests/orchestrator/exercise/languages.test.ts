import { expect, it } from "vitest";
import { languageNamed } from "../../../languages/names.ts";
import { readUtterance } from "../../../orchestrator/exercise/learner/commands.ts";
import { languagesIn, solutionsIn } from "../../../orchestrator/exercise/problem/layout.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { readInput } from "../../../orchestrator/exercise/session/reported-case.ts";
import { withSquareLists } from "../../../orchestrator/exercise/session/typed-values.ts";
import {
  depthOfFolder,
  GAVE_UP_MARK,
  isGivenUp,
  withDepthMark,
} from "../../../orchestrator/exercise/wrap-up/depth-mark.ts";
import { folder } from "../../support/folders.ts";
import { STATEMENT } from "../../support/gaps.ts";

it("reads a language's name as people type it", () => {
  const typed = ["TS", " Py ", "python3", "C++", "JAVA", undefined];
  expect(typed.map((name) => languageNamed(name))).toEqual([
    "typescript",
    "python",
    "python",
    "cpp",
    "java",
    undefined,
  ]);
  for (const name of ["", "c", "javascript", "constructor"]) expect(() => languageNamed(name)).toThrow("Choose one of");
});

it("lists a folder's solutions in each language, without tests and oracles", () => {
  const solutions = ["two-sum.ts", "two_sum.py", "Main.java", "two-sum.cpp"];
  const others = ["two-sum.test.ts", "two-sum.oracle.ts", "two-sum.python.oracle.ts", "test_two_sum.py", "draft.py"];
  const names = [...solutions, ...others, "conftest.py", "SolutionTest.java", "two-sum.test.cpp"];
  const root = folder(Object.fromEntries(names.map((name) => [`a/${name}`, ""])));
  expect(solutionsIn(root, "a", "two-sum").sort()).toEqual(solutions.map((name) => `a/${name}`).sort());
});

it("keeps each language's result apart", () => {
  const root = folder({
    "a/POST_MORTEM.md": GAVE_UP_MARK,
    "a/POST_MORTEM.python.md": withDepthMark("", "full"),
    "a/POST_MORTEM.java.md": withDepthMark("", "small"),
  });
  expect(languagesIn(root, "a", "two-sum").sort()).toEqual(["java", "python", "typescript"]);
  expect([undefined, "typescript", "python"].map((name) => isGivenUp(root, "a", name))).toEqual([false, true, false]);
  expect(depthOfFolder(root, "a")).toBe("small");
});

it.each([
  "{1, 6}",
  "new int[] {1, 6}",
  "List.of(1, 6)",
  "vector<int>{1, 6L}",
  "new Solution().widestGap(new int[]{1, 6});",
  "Solution().widestGap((1, 6))",
])("takes `run %s`", (typed) => {
  expect(readInput(parseProblem(STATEMENT), readUtterance(`run ${typed}`).args)).toEqual([[1, 6]]);
});

it("leaves quoted text as it is typed", () => {
  expect(withSquareLists(`{"(}", '{', "1L", nullptr}`)).toBe(`["(}", '{', "1L", null]`);
});
