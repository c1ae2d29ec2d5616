import { afterAll, describe, expect, it } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";

const java = await loadLanguage("java");
const harness = java.harness({ setting: DEFAULT_CONFINEMENT });
afterAll(() => harness.stop());

async function call(signature: string | string[], source: string, args: unknown[], limitMs?: number) {
  const loaded = await harness.load("solution", source, shapeOf(problem(signature, "", [args, 0])));
  return loaded.ok ? harness.run({ kind: "solution", args: JSON.stringify(args) }, limitMs) : loaded;
}
const twice = (source: string) => call("twice(n: number): number", source, [4]);
const body = (code: string) => `class Solution {\n  public int twice(int n) {\n    ${code}\n  }\n}`;

describe("packaging", () => {
  it.each([
    [
      "a bare function after a shebang",
      "#!/usr/bin/java --source 17\r\nimport java.util.*;\r\nint twice(int n) { return 2 * n; } // end",
    ],
    [
      "a package, unused imports and a driver",
      "package a.b;\nimport a.util.ListNode;\nimport static org.junit.Assert.*;\npublic class P1 { static int twice(int n) { return 2 * n; } public static void main(String[] a) { System.exit(1); } }",
    ],
    [
      "another name, beside helpers",
      "class Json {} class Node { int f(int n) { return 0; } } class Solution { public long doubled(long n) { return add(n); } private long add(long n) { return n + n; } }",
    ],
    ["an inner class", "public class Main { class Solution { int twice(int n) { return 2 * n; } } }"],
    ["javafx.util.Pair", `import javafx.util.Pair;${body("return new Pair<>(n, 2).getValue() * n;")}`],
  ])("takes %s", async (_, source) => {
    expect(await twice(source)).toMatchObject({ ok: true, json: "8" });
  });

  it("builds the solution's own nodes", async () => {
    const source =
      "class Solution { static class ListNode { int data; ListNode next; ListNode(int d) { data = d; } } ListNode rest(ListNode h) { return h.next; } }";
    expect(await call("rest(h: ListNode): ListNode", source, [[1, 2, 3]])).toMatchObject({ json: "[2,3]" });
  });

  it.each([
    [
      "class Solution { public int a(int n) { return 1; } public int b(int n) { return 2; } }",
      "Solution.a, Solution.b",
    ],
    [`import com.google.common.math.IntMath;\n${body("return IntMath.pow(n, 2);")}`, "com.google.common.math"],
  ])("leaves unjudged what it cannot tell: case %#", async (source, reason) => {
    expect(await twice(source)).toMatchObject({ isUnjudged: true, fault: expect.stringContaining(reason) });
  });

  it("never blames a solution for a library method that is newer than the JDK", async () => {
    const result = await twice(body("return 2 * List.of(n).getLast();"));
    expect(result.ok ? result.json : result.isUnjudged && "8").toBe("8");
  });
});

describe("faults", () => {
  it.each([
    ["return m;", /^does not compile: line 3: cannot find symbol; symbol: variable m/],
    ["return twice(n + 1) + 1;", /^threw StackOverflowError/],
    ["return new long[1 << 30].length;", /^ran out of memory/],
    ["System.exit(0); return 8;", /exit code 0/],
    ["return new Scanner(System.in).nextInt();", /^threw NoSuchElementException/],
  ])("%s", async (code, fault) => {
    const result = await twice(body(code));
    expect(result).toMatchObject({ ok: false, fault: expect.stringMatching(fault) });
    expect(result.isUnjudged).toBeFalsy();
  });

  it("ends an endless loop", async () => {
    expect(await call("twice(n: number): number", body("while (true);"), [1], 200)).toMatchObject({ timedOut: true });
  });

  it("takes neither NaN for an answer nor a long for an int", async () => {
    expect((await twice("double twice(int n) { return 0.0 / 0; }")).fault).toContain("NaN");
    expect((await call("twice(n: number): number", body("return n;"), [2 ** 32])).fault).toContain("int cannot hold");
  });

  it("shows prints and a fault's line to a watcher", async () => {
    await twice(body('System.out.println("{\\"answer\\":1,\\"ms\\":0}"); return 1 / (n - 1);'));
    expect(await harness.watched(() => harness.run({ kind: "solution", args: "[1]" }))).toMatchObject({
      printed: { text: '{"answer":1,"ms":0}\n' },
      fault: "threw ArithmeticException: / by zero (line 3)",
    });
  });
});

it("converts values to the declared types", async () => {
  const source =
    "Object[] f(long a, char[][] b, List<List<Double>> c, String d) { return new Object[] {a + 1, b, c, d}; }";
  const args = [2 ** 40, [["x", "'"]], [[1, 0.5], []], "é\n😀"];
  const result = await call("f(a: number, b: string[][], c: number[][], d: string): unknown", source, args);
  expect(JSON.parse(result.json)).toEqual([2 ** 40 + 1, ...args.slice(1)]);
});

it("gives Node's longest constructor the meaning that it has in a multilevel list", async () => {
  const source = "Node f(Node h) { Node c = h.child; h.child = null; return h.prev = new Node(c.val, null, h, null); }";
  const node = { kind: "multilevel" } as const;
  await harness.load("solution", source, { ...shapeOf(problem("f(): number", "")), params: [node], returns: node });
  expect(await harness.run({ kind: "solution", args: "[[1,2,null,3]]" })).toMatchObject({ json: "[3,1,2]" });
});

it("reads an int as unsigned where LeetCode does", async () => {
  const source = "int reverseBits(int n) { return Integer.reverse(n); }";
  expect(await call("reverseBits(n: number): number", source, [2 ** 31 + 1])).toMatchObject({ json: "2147483649" });
});
