import { createServer } from "node:http";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { isGreen } from "../../../enforcer/runners/summary.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { scaffoldOf } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { writtenCase } from "../../../orchestrator/exercise/judge/written-case.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { folder } from "../../support/folders.ts";
import { STATEMENT } from "../../support/gaps.ts";
import { code, SAMPLE } from "./sample.ts";

const java = await loadLanguage("java");
await java.prepareTests();
const gaps = parseProblem(STATEMENT);
const scaffold = scaffoldOf(gaps, java);
const [CODE, TESTS] = ["my problem/Solution.java", "my problem/SolutionTest.java"];
const open = (timeoutMs: number) =>
  java.runner({ root: folder(), testFile: TESTS, timeoutMs, isHidden: () => false, confinement: DEFAULT_CONFINEMENT });
const runner = open(60_000);
afterAll(() => runner.close());

const suite = (...members: string[]) => scaffold.test.replace(/\/\/ Tests will.*/, () => members.join("\n"));
const run = (solution: string, ...members: string[]) =>
  runner.run({ overlay: { [CODE]: solution, [TESTS]: suite(...members) } });
const target = (solution: string, ...members: string[]) => ({
  implementation: { path: CODE, source: solution },
  test: { path: TESTS, source: suite(...members) },
  run: (overlay) => runner.run({ overlay }),
});
const gap = (posts: string) => `new Solution().widestGap(new int[] {${posts}})`;

describe("results", () => {
  it("tells each kind apart, in written order", async () => {
    const solution = code(`System.out.println("n=" + posts.length);
        if (posts.length == 3) return widestGap(posts);
        return posts.length == 4 ? new long[1 << 30].length : posts[1] - posts[0];`);
    const { tests, prints } = await run(
      solution,
      `@Test void wrong() { assertEquals(4, ${gap("1, 6")}); }`,
      `@Test void crashes() { assertEquals(0, ${gap("1")}); }`,
      `@Test void overflows() { assertEquals(0, ${gap("1, 2, 3")}); }`,
      `@Test void grows() { assertEquals(0, ${gap("1, 2, 3, 4")}); }`,
      `@Test void empty() { for (int i = 0; i < 0; i++) { assertEquals(0, ${gap("")}); } }`,
      "@Test void arrays() { assertEquals(new int[0], new int[0]); }",
      "@Test @Disabled void off() {}",
      "@Test void assumed() { Assumptions.assumeTrue(false); }",
      "@Test private void hidden() {}",
      "@Test @Timeout(1) void waits() throws Exception { Thread.sleep(60000); }",
      "@org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2}) void rows(int n) { assertEquals(2, n); }",
      "@Nested class Inner { @BeforeEach void setUp() { throw new Error(); } @Test void hooked() {} }",
      `@Test void right() { assertEquals(5, ${gap("1, 6")}); }`,
    );
    expect(tests.map(({ name, status, failure }) => `${name.slice(15)}: ${failure?.kind ?? status}`)).toEqual([
      ...["wrong: assertion", "crashes: thrown", "overflows: thrown", "grows: thrown", "empty: broken"],
      ...["arrays: broken", "off: skipped", "assumed: skipped", "hidden: broken", "waits: timeout", "rows: assertion"],
      ...["Inner > hooked: broken", "right: passed"],
    ]);
    expect(tests[0].failure.message).toContain("expected: <4> but was: <5>");
    expect(tests[1].failure.at).toEqual({ file: CODE, line: 7 });
    expect(prints[0]).toEqual({ test: 0, text: "n=2\n", isCut: false });
  });

  it("explains a null in List.of, and nodes that are compared by identity", async () => {
    const { tests } = await run(
      code("return List.of(1, null).size();"),
      "@Test void holdsNull() { assertEquals(List.of(1, null, 2), fromTree(toTree(1, null, 2))); }",
      `@Test void inSolution() { assertEquals(2, ${gap("1")}); }`,
      "@Test void nodes() { assertEquals(toList(1), toList(1)); }",
      "@Test void values() { assertAnswer(toList(1), toList(1)); }",
    );
    expect(tests).toMatchObject([
      { failure: { kind: "broken", message: "List.of takes no null. Use Arrays.asList." } },
      { failure: { kind: "thrown", message: "NullPointerException" } },
      { failure: { kind: "assertion", message: expect.stringContaining("assertAnswer(") } },
      { status: "passed" },
    ]);
  });

  it("is red on the stub, and green with LeetCode's imports and stack", async () => {
    expect((await run(scaffold.implementation, SAMPLE.test)).tests).toMatchObject([
      {
        name: "SolutionTest > twoPosts",
        failure: { kind: "thrown", message: expect.stringContaining("Not implemented") },
      },
    ]);
    expect(isGreen(await run(SAMPLE.atHome, SAMPLE.test))).toBe(true);
  });

  it("blames the file that does not compile", async () => {
    expect((await run(SAMPLE.broken, SAMPLE.test)).errors[0]).toMatchObject({
      kind: "syntax",
      at: { file: CODE, line: 5 },
    });
    expect((await run(SAMPLE.solution, "@Test void a() { assertEqual(1, 1); }")).errors).toMatchObject([
      { file: TESTS, kind: "other", message: expect.stringContaining("assertEqual(") },
    ]);
  });

  it("passes nothing for a solution that exits", async () => {
    const result = await run(code("System.exit(0); return 5;"), SAMPLE.test);
    expect([result.outcome, result.tests[0].status]).toEqual(["crashed", "failed"]);
  });
});

describe("observing", () => {
  it("gives the inputs of the test's calls, and not of the solution's own", async () => {
    const solution = code("return posts.length > 2 ? widestGap(Arrays.copyOf(posts, 2)) : 5;");
    const test = `@Test void a() { for (int i = 1; i < 3; i++) assertEquals(5, ${gap("0, 5, i")}); }`;
    expect(await java.observe(target(solution, test), shapeOf(gaps))).toMatchObject([
      { status: "passed", inputs: [[[0, 5, 1]], [[0, 5, 2]]] },
    ]);
  });

  it("lets an oracle answer in the stub's place", async () => {
    const standIn = { source: "", name: "solve", reversed: false, ask: async () => 5 };
    const observed = await java.observe(target(scaffold.implementation, SAMPLE.test), shapeOf(gaps), standIn);
    expect(observed).toMatchObject([{ status: "passed" }]);
  });

  it("gives an object's calls as one input", async () => {
    const tally = problem(["Tally(n: number)", "add(n: number): void", "total(): number"], "");
    const solution =
      "class Tally { final int[] n; Tally(int n) { this.n = new int[] {n}; } void add(int m) { n[0] = total() + m; } int total() { return n[0]; } }";
    const test = "@Test void a() { Tally t = new Tally(1); t.add(2); assertEquals(3, t.total()); }";
    const [{ inputs }] = await java.observe(target(solution, test), shapeOf(tally));
    expect(JSON.stringify(inputs)).toBe('[[["Tally","add","total"],[[1],[2],[]]]]');
  });
});

it("kills mutants that are wrong, endless, bottomless or do not compile", async () => {
  const bodies = [
    "return 4;",
    "while (posts.length > 0); return 5;",
    "return widestGap(posts);",
    "return x;",
    "return 5;",
  ];
  const mutants = bodies.map((body) => ({ source: code(body), line: 1, change: body }));
  expect(await java.survivors(mutants, target(SAMPLE.solution, SAMPLE.test))).toEqual([mutants[4]]);
});

describe("a test that code writes", () => {
  const range = (length: number, at: (i: number) => unknown) => Array.from({ length }, (_, i) => at(i));
  const scattered = range(900, (i) => (i ** 3 * 7919) % 10007);
  const calls = [
    ["Box", ...range(500, () => "put")],
    [[], ...range(500, (i) => [i])],
  ];
  // biome-ignore format: one case to a row
  const CASES = [
    ["number[]", "int[]", [...range(3000, (i) => 2e9 - i), 7, ...range(3000, (i) => (i * 7) % 100)]],
    ["number[][]", "List<List<Long>>", range(3000, (i) => [i, 2 ** 40 + Math.floor(i / 3)].slice(0, 1))],
    ["number[][]", "int[][]", range(300, () => range(300, (j) => j))],
    ["string[][]", "char[][]", [["'", "\\"], ['"', "\n"]]],
    ["string[][]", "List<String[]>", [["a", "é"]]],
    ["string", "String", `${"ab".repeat(5000)}\n`],
    ["number[]", "double[]", [0.5, 1, 1e-7]],
    ["number", "long", 2 ** 60],
    ["TreeNode", "TreeNode", range(4000, (i) => (i % 2 ? null : i)).slice(0, -1)],
    ["ListNode[]", "ListNode[]", [[1, 2], []]],
  ];
  const write = (name, subject, solution, args, expected, limitMs?) => {
    const shape = shapeOf(subject);
    const one = writtenCase(shape, { args: JSON.stringify(args), expected: JSON.stringify(expected) }, limitMs);
    return java.writeTest({ name, shape, code: solution, cases: [{ ...one, note: "C:\\users" }, one] });
  };

  it("builds and compares large and awkward values", async () => {
    const methods = CASES.map(([, type], at) => `${type} f${at}(${type} x) { return x; }`);
    const solution = `class Solution { ${methods.join("\n")}
      int[] mix(int n) { return IntStream.range(0, n).map(i -> (int) (7919L * i * i * i % 10007)).sorted().toArray(); } }
      class Box { int put(int n) { return n; } }`;
    const tests = [
      ...CASES.map(([type, , value], at) =>
        write(`${at}`, problem(`f${at}(x: ${type}): ${type}`, ""), solution, [value], value, 9000),
      ),
      write("digest", problem("mix(n: number): number[]", "Return them in any order."), solution, [900], scattered),
      write("calls", problem(["Box()", "put(n: number): number"], ""), solution, calls, [
        null,
        ...range(500, (i) => i),
      ]),
    ];
    expect(tests.at(-2)).toContain("assertDigest");
    const result = await run(solution, ...tests);
    expect([result.errors, result.tests.map(({ failure, status }) => failure ?? status)]).toEqual([
      [],
      tests.map(() => "passed"),
    ]);
  });
});

it("refuses a JUnit that is not the released one", async () => {
  const mirror = createServer((_, response) => response.end("not a jar"));
  await new Promise<void>((resolve) => mirror.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void mirror.close());
  vi.stubEnv("XDG_CACHE_HOME", folder());
  vi.stubEnv("TDD_PAIR_MAVEN_URL", `http://127.0.0.1:${mirror.address().port}`);
  await expect(java.prepareTests()).rejects.toThrow(/JUnit cannot be fetched from 127.0.0.1.*SHA-256/);
});
