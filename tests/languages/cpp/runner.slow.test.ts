import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { patternOf } from "../../../languages/pattern.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { scaffoldOf } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { folder } from "../../support/folders.ts";
import { code, SAMPLE } from "./sample.ts";
import { SOLUTIONS } from "./shapes.ts";

const cpp = await loadLanguage("cpp");
beforeAll(() => cpp.prepareTests(), 600_000);

const [CODE, TESTS] = ["a b/sample.cpp", "a b/sample.test.cpp"];
const gaps = problem("widestGap(posts: number[]): number", "");

function open(subject, source: string, tests: string, timeoutMs = 60_000) {
  const suite = `${scaffoldOf(subject, cpp).test}${tests}\n`;
  const root = folder({ [CODE]: source, [TESTS]: suite });
  const options = { root, testFile: TESTS, timeoutMs, isHidden: () => false, confinement: DEFAULT_CONFINEMENT };
  const runner = cpp.runner(options);
  onTestFinished(() => runner.close());
  const run = (overlay = {}) => runner.run({ overlay });
  return { implementation: { path: CODE, source }, test: { path: TESTS, source: suite }, run };
}

describe("the runner", () => {
  it("tells the ways of failing apart, in written order", async () => {
    const source = `int f(int n) {
      printf("got %d", n);
      if (n == 1) throw logic_error("Not implemented");
      if (n == 2) return vector<int>(1)[n];
      if (n == 3) exit(0);
      return n;
    }
    int deep(int n) { return deep(n + 1) + 1; }`;
    const { tests, prints, outcome } = await open(
      gaps,
      source,
      `TEST(A, Throws) { EXPECT_EQ(f(1), 1); }
      TEST(B, OutOfRange) { EXPECT_EQ(f(2), 2); }
      TEST(A, Exits) { EXPECT_TRUE(true); f(3); }
      TEST(A, Overflows) { EXPECT_EQ(deep(0), 1); }
      TEST(A, Differs) { EXPECT_EQ(fromTree(toTree({1, null, 2})), (vector<optional<int>>{1, 2})); }
      TEST(A, Empty) { f(0); }
      TEST(A, Skips) { GTEST_SKIP(); }
      TEST(A, DISABLED_Off) { EXPECT_EQ(f(0), 0); }
      struct Unready : testing::Test { void SetUp() override { ASSERT_EQ(1, 2); } };
      TEST_F(Unready, Fixture) { EXPECT_EQ(f(0), 0); }
      class Ready : public testing::Test { protected: int four = 4; };
      TEST_F(Ready, Passes) { EXPECT_EQ(f(four), 4); }
      int main() { return 0; }`,
    ).run();
    expect([outcome, ...tests.map(({ name, status, failure }) => `${name} ${failure?.kind ?? status}`)]).toEqual([
      ...["completed", "Throws thrown", "OutOfRange thrown", "Exits thrown", "Overflows thrown", "Differs assertion"],
      ...["Empty broken", "Skips skipped", "DISABLED_Off skipped", "Fixture broken", "Passes passed"],
    ]);
    expect(tests[0].failure).toMatchObject({
      message: expect.stringContaining("Not implemented"),
      at: { file: CODE, line: 3 },
    });
    expect(tests[4].failure.message).toContain("{ 1, null, 2 }");
    expect(prints).toContainEqual({ test: 1, text: "got 2", isCut: false });
  });

  it("names the file that does not compile, and the test that does not end", async () => {
    const { run } = open(gaps, SAMPLE.broken, SAMPLE.test, 3000);
    expect((await run()).errors).toMatchObject([{ file: CODE, kind: "syntax", at: { line: 4 } }]);
    const endless = await run({ [CODE]: code("for (;;) posts[0] = 1;") });
    expect(endless.tests).toMatchObject([{ failure: { kind: "timeout" } }]);
  });

  it("runs what LeetCode's compiler takes and an older one does not, and keeps its lines", async () => {
    const source = `int f(int n) {
      int seen[n][n + 1];
      memset(seen, 0, sizeof(seen));
      auto sum = [&](this auto&& sum, int k) -> int { return k ? k + seen[0][k] + sum(k - 1) : 0; };
      if (n == 1) throw logic_error("one");
      return sum(n);
    }`;
    const tests = "TEST(A, Sums) { EXPECT_EQ(f(3), 6); }\nTEST(A, Throws) { EXPECT_EQ(f(1), 1); }";
    expect(await open(gaps, source, tests).run()).toMatchObject({
      errors: [],
      tests: [{ status: "passed" }, { failure: { at: { file: CODE, line: 5 } } }],
    });
  });

  it("kills mutants that differ, loop, crash, fail to load or do not compile", async () => {
    const bodies = [
      "return 5;",
      "return 4;",
      "for (;;) {}",
      "return posts[9];",
      "return posts;",
      "return posts[1] - 1;",
    ];
    const sources = [...bodies.map(code), `int early = stoi("x");\n${SAMPLE.solution}`];
    const mutants = sources.map((source, line) => ({ source, line, change: "" }));
    const survivors = await cpp.survivors(mutants, open(gaps, `#include <vector>\n${SAMPLE.solution}`, SAMPLE.test));
    expect(survivors.map(({ line }) => line)).toEqual([0, 5]);
  });

  it("observes inputs, and lets an oracle answer", async () => {
    const recursive = code("if (posts.size() < 3) return 5;\nposts.pop_back();\nreturn widestGap(posts);");
    const target = open(
      gaps,
      recursive,
      "TEST(Solution, Long) { vector<int> posts(3, 7); EXPECT_EQ(Solution().widestGap(posts), 0); }",
    );
    expect(await cpp.observe(target, shapeOf(gaps))).toMatchObject([{ status: "failed", inputs: [[[7, 7, 7]]] }]);
    expect(await cpp.observe(target, shapeOf(gaps), { ask: async () => 0 })).toMatchObject([{ status: "passed" }]);
  });

  it("writes and observes the calls of a class, however many", async () => {
    const tally = problem(["Tally(n: number)", "add(n: number): void", "total(): number"], "");
    const [shape, source] = [shapeOf(tally), SOLUTIONS["a class"]];
    const adds = Array.from({ length: 300 }, (_, n) => [n]);
    const inputs = [
      [
        ["Tally", "add", "total"],
        [[1], [2], []],
      ],
      [
        ["Tally", ...adds.map(() => "add"), "total"],
        [[0], ...adds, []],
      ],
    ];
    const answers = [
      [null, null, 3],
      [...Array(301).fill(null), 44_850],
    ];
    const cases = inputs.map((args, at) => ({ args: args.map(patternOf), expected: patternOf(answers[at]) }));
    const target = open(tally, source, cpp.writeTest({ name: "sums", shape, cases, code: source }));
    expect(await cpp.observe(target, shape)).toMatchObject([{ status: "passed", inputs }]);
  });

  it("writes large values as rules, and long answers as digests", async () => {
    const subject = problem("f(rows: number[][], s: string): number[][]", "Return the rows in any order.");
    const source =
      "vector<vector<int>> f(vector<vector<int>>& rows, string s) { return {rows.rbegin(), rows.rend()}; }";
    const rows = Array.from({ length: 500 }, (_, i) => [(i * 7) % 100, 2e9 - i * 8e6, Math.floor(i / 9)]).map((row) =>
      row.slice(1, 2),
    );
    const args = [patternOf([[1, 2], ...rows]), patternOf("ab".repeat(500))];
    const digest = hash("sha256", `[${[[1, 2], ...rows].map((row) => JSON.stringify(row)).sort()}]`);
    const cases = [
      { args, expected: args[0], limitMs: 2000 },
      { args, digest },
      { args, digest: "0" },
    ];
    const tests = cases.map((one, at) =>
      cpp.writeTest({ name: `case ${at}`, shape: shapeOf(subject), cases: [one], code: source }),
    );
    const run = await open(subject, source, tests.join("\n")).run();
    expect([run.errors, ...run.tests.map(({ status }) => status)]).toEqual([[], "passed", "passed", "failed"]);
  });
});

it("runs a problem's tests by hand, with make", { timeout: 600_000 }, () => {
  const suite = `${scaffoldOf(gaps, cpp).test}${SAMPLE.test}\n`;
  const cwd = folder({ ...cpp.workspaceFiles(), "gaps/sample.cpp": SAMPLE.atHome, "gaps/sample.test.cpp": suite });
  const output = execFileSync("make", ["-f", "support/cpp/Makefile", "DIR=gaps"], { cwd, encoding: "utf8" });
  expect(output).toContain("[  PASSED  ] 1 test.");
});
