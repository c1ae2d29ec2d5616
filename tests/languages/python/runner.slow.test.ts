import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { isGreen } from "../../../enforcer/runners/summary.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { git, repository } from "../../support/folders.ts";
import { code, SAMPLE } from "./sample.ts";
import { SOLUTIONS } from "./shapes.ts";
import { CODE, openRunner, python, TESTS } from "./support.ts";

const outcomes = ({ tests }) => tests.map(({ name, status, failure }) => `${name}: ${failure?.kind ?? status}`);

describe("the runner", () => {
  it("tells each kind of failure apart, and goes on after a crash", async () => {
    const solution = code(
      "if posts == 'exit': __import__('os')._exit(0)",
      "if posts == 'deep': return self.widestGap(posts)",
      "assert posts",
      "print('got', posts)",
      "return 1",
    );
    const run = await openRunner().run(
      solution,
      `import pytest
f = Solution().widestGap
def test_wrong(): assert f([1, 6]) == 5
def test_exit(): assert f("exit") == 1
def test_deep(): assert f("deep") == 1
def test_own_assert(): assert f([]) == 1
def test_typo(): assert g([1]) == 1
def test_method_typo(): assert Solution().widestGpa([1]) == 1
def test_miscalled(): assert f() == 1
def test_nothing():
    for _ in []: assert f([1]) == 1
def test_raises():
    with pytest.raises(AssertionError): f([])
@pytest.fixture
def bad(): raise ValueError()
def test_fixture(bad): assert True
def test_no_fixture(absent): assert True
@pytest.mark.skip
def test_skipped(): assert True
@pytest.mark.xfail
def test_xfail(): assert True
class TestMore:
    @pytest.mark.parametrize("n", [1, 2])
    def test_row(self, n): assert f([n]) == n`,
    );
    expect(outcomes(run)).toEqual([
      "test_wrong: assertion",
      "test_exit: thrown",
      "test_deep: thrown",
      "test_own_assert: thrown",
      "test_typo: broken",
      "test_method_typo: broken",
      "test_miscalled: broken",
      "test_nothing: broken",
      "test_raises: passed",
      "test_fixture: broken",
      "test_no_fixture: broken",
      "test_skipped: skipped",
      "test_xfail: broken",
      "TestMore > test_row[1]: passed",
      "TestMore > test_row[2]: assertion",
    ]);
    expect(run.tests[0].failure).toMatchObject({
      message: "AssertionError: assert f([1, 6]) == 5\nExpected: 5\nActual: 1",
      at: { file: TESTS, line: 4 },
    });
    expect(run.prints[0]).toEqual({ test: 0, text: "got [1, 6]\n", isCut: false });
    expect([run.outcome, run.errors]).toEqual(["completed", []]);
  });

  it("shows a node whose list has a cycle", async () => {
    const tests = `from leetcode_support import to_list, with_cycle
def test_node(): assert with_cycle(to_list([7, 8]), 0) is None`;
    const run = await openRunner().run(code("return 1"), tests);
    expect(run.tests[0].failure?.message).toContain("<ListNode with val 7: the next pointers form a cycle>");
  });

  it("reports files that do not load", async () => {
    const { run } = openRunner();
    const errorOf = async (solution, tests = SAMPLE.test) => (await run(solution, tests)).errors;
    expect(await errorOf(SAMPLE.broken)).toMatchObject([{ kind: "syntax", at: { file: CODE, line: 3 } }]);
    expect(await errorOf("import absent")).toMatchObject([{ kind: "missing-module" }]);
    expect(await errorOf("exit(0)")).toMatchObject([{ kind: "other" }]);
    expect(await errorOf(SAMPLE.solution, `${SAMPLE.test}\n${SAMPLE.test}`)).toMatchObject([
      { message: expect.stringContaining("test_two_posts is defined twice"), at: { file: TESTS, line: 4 } },
    ]);
  });

  it("blames an endless loop on its test", async () => {
    const run = await openRunner({}, { timeoutMs: 5000 }).run(code("while True: pass"), SAMPLE.test);
    expect(outcomes(run)).toEqual(["test_two_posts: timeout"]);
  });

  it("takes the user's helpers, and none of their settings, also without confinement", async () => {
    const files = {
      "a b/conftest.py": "raise SystemExit",
      "pytest.ini": "[pytest]\naddopts = -k nothing",
      "a b/helpers.py": "def check(n): assert n == 5",
    };
    const { run } = openRunner(files, { confinement: { ...DEFAULT_CONFINEMENT, enabled: false } });
    const tests = "import helpers\ndef test_it(): helpers.check(Solution().widestGap([1, 6]))";
    expect(isGreen(await run(SAMPLE.atHome, tests))).toBe(true);
  });
});

it("kills mutants that are wrong, endless, broken or crash", async () => {
  const sources = ["return 4", "while True: pass", "return (;", "__import__('os')._exit(0)", "return 5"];
  const mutants = sources.map((line) => ({ source: code(line), line: 3, change: line }));
  const { target } = openRunner();
  expect(await python.survivors(mutants, target(SAMPLE.solution, SAMPLE.test))).toEqual([mutants[4]]);
  expect(await python.survivors(mutants, target(code("return 0"), SAMPLE.test))).toBeUndefined();
});

describe("observe", () => {
  it("gives a test's own calls, and lets an oracle answer them", async () => {
    const shape = shapeOf(problem("widestGap(posts: number[]): number", ""));
    const tests = "def test_it():\n  for n in (1, 2): assert Solution().widestGap(posts=[0] * n) == 0";
    const target = openRunner().target(code("return self.widestGap(posts[1:]) if posts else 0"), tests);
    expect(await python.observe(target, shape)).toMatchObject([{ status: "passed", inputs: [[[0]], [[0, 0]]] }]);
    const standIn = { source: "", name: "solve" as const, reversed: false, ask: async ([posts]) => posts.length - 1 };
    expect(await python.observe(target, shape, standIn)).toMatchObject([{ failure: { kind: "assertion" } }]);
  });

  it("gives each object's calls as one input", async () => {
    const shape = shapeOf(problem(["Tally(n: number)", "add(n: number): void", "total(): number"], ""));
    const tests = "def test_it():\n  t = Tally(1)\n  t.add(2)\n  assert t.total() == 3";
    const [{ inputs }] = await python.observe(openRunner().target(SOLUTIONS["a class"], tests), shape);
    expect(JSON.stringify(inputs)).toBe('[[["Tally","add","total"],[[1],[2],[]]]]');
  });
});

it("lets a user run the tests by hand, with no litter and nothing leaked", () => {
  const attempt = (dir: string) => ({
    [`${dir}/widest_gap.py`]: SAMPLE.atHome,
    [`${dir}/test_widest_gap.py`]: `from widest_gap import Solution\n${SAMPLE.test}\n`,
  });
  const root = repository({
    ...python.workspaceFiles(),
    ...attempt("leetcode/easy/0001-widest-gap"),
    ...attempt("reviews/0001-widest-gap/1"),
    "test_mine.py":
      "import builtins, sys\ndef test_mine(): assert not hasattr(builtins, 'List') and sys.getrecursionlimit() < 9999",
  });
  const pytest = (dir: string) => execFileSync("python3", ["-m", "pytest"], { cwd: join(root, dir), encoding: "utf8" });
  expect(pytest("leetcode/easy/0001-widest-gap")).toContain("1 passed");
  expect(pytest("")).toContain("3 passed");
  expect(git(root, "status", "--porcelain")).toBe("");
});
