import { describe, expect, it, onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { method, SOLUTIONS } from "./shapes.ts";
import { judgeOf, python } from "./support.ts";

const doubling = problem("doubleIt(n: number): number", "", [[2], 4]);
const body = (...lines: string[]) => method("doubleIt(self, n: int) -> int", ...lines);
const RIGHT = body("return 2 * n");

async function verdictOf(source: string, subject = doubling) {
  const [{ verdict, detail }] = await judgeOf(subject).examples(source);
  return `${verdict}: ${detail}`;
}

describe("packaging", () => {
  it.each([
    ["a bare function", "def doubleIt(n):\n    return 2 * n"],
    ["a method without its class", "    def doubleIt(self, n):\n        return 2 * n"],
    ["snake case", "def double_it(n):\n    return 2 * n\ndef other(n):\n    return n"],
    ["another name, with a helper", "class A:\n  def add(s, n): return n + n\n  def go(s, n): return s.add(n)"],
    ["a cached static method", "class Solution:\n  @staticmethod\n  @cache\n  def twice(n): return 2 * n"],
    ["a shebang and CRLF", `#!/usr/bin/env python3\n${RIGHT}`.replaceAll("\n", "\r\n")],
    ["a driver that reads input", `${RIGHT}n = int(sys.stdin.read())\nprint(Solution().doubleIt(n))\nexit()`],
    ["a shared file of nodes", `from utils.nodes import ListNode\n${RIGHT}`],
    ["state in the object", body("self.n = getattr(self, 'n', n)", "return 2 * self.n")],
    ["prints that look like replies", body(`__import__("os").write(1, b'{"answer":1,"ms":0}\\n')`, "return 2 * n")],
    ["a sorted container", body("return SortedList([9, 2 * n])[0]")],
  ])("takes %s", async (_, source) => {
    expect(await verdictOf(source)).toMatch(/^right/);
  });

  it("takes a class's one renamed method", async () => {
    const calls = JSON.parse('[["Tally","add","total"],[[1],[2],[]]]');
    const tally = problem(["Tally(n: number)", "add(n: number): void", "total(): number"], "", [
      calls,
      [null, null, 3],
    ]);
    expect(await verdictOf(SOLUTIONS["a class"].replace("total", "sum"), tally)).toMatch(/^right/);
  });

  it.each(["h.next.val", "ListNode(2)"])("does not judge %s where no type names a node", async (value) => {
    const untyped = problem("f(h: unknown): unknown", "", [[[1, 2]], [2]]);
    expect(await verdictOf(`def f(h): return ${value}`, untyped)).toMatch(/^unjudged.*annotate/);
  });

  it("builds inputs of the solution's own node class, but not of a stranger with that name", async () => {
    const list = problem("f(h: ListNode): number", "", [[[3]], 3]);
    const own = "class ListNode:\n  def __init__(s, x): s.val, s.next = x, None\n  def get(s): return s.val\n";
    expect(await verdictOf(`${own}def f(h): return h.get()`, list)).toMatch(/^right/);
    const tree = problem("f(n: _Node): number", "An n-ary tree.", [[[1, null, 2]], 2]);
    const other = "class Node:\n  def __init__(s, key): s.key = key\n";
    expect(await verdictOf(`${other}def f(n): return n.children[0].val`, tree)).toMatch(/^right/);
  });

  it.each([
    ["def one(n): return 2 * n\ndef two(n): return n", /^unjudged.*each of one, two/],
    [`import no_such_package\n${RIGHT}`, /^unjudged.*no_such_package/],
    [body("return sum(2 for _ in xrange(n))"), /^unjudged.*Python 2/],
    ["x = 1", /^wrong.*defines no doubleIt/],
    [body("return (;"), /^wrong.*does not compile: line 3: /],
    [body("return doubleIt(n)"), /^wrong.*NameError/],
    [body("return self.doubleIt(n)"), /^wrong.*RecursionError/],
    [body("__import__('os')._exit(0)"), /^wrong.*exit code 0/],
    [body("return len([0] * 2**28)"), /^wrong.*out of memory/],
    ["def doubleIt(n): return nan", /^wrong.*<nan>/],
    [body("return 8 / n"), /^wrong.*4.0 is a float/],
  ])("says what is the matter with %j", async (source, verdict) => {
    expect(await verdictOf(source)).toMatch(verdict);
  });
});

describe("values", () => {
  const pair = problem("f(): number[]", "", [[], [1, 2]]);
  it.each([
    ["(1, 2)", /^right/],
    ["deque([1, 2])", /^right/],
    ["{1: 1, 2: 2}.keys()", /^wrong.*dict_keys.*list\(\)/],
    ["map(int, '12')", /^wrong.*map/],
    ["(lambda a: a.append(a) or a)([])", /^wrong.*contains itself/],
  ])("%s for a list is %s", async (value, verdict) => {
    expect(await verdictOf(`def f(): return ${value}`, pair)).toMatch(verdict);
  });

  it("gives a float where one is declared, and a whole number elsewhere", async () => {
    const subject = problem("f(a: number[], b: number): string", "", [[[2], 1e21], `2.0 1${"0".repeat(21)}`]);
    expect(await verdictOf("def f(a: List[float], b): return f'{a[0]} {b}'", subject)).toMatch(/^right/);
  });
});

it("shows prints and the line of a fault to somebody who watches", async () => {
  expect(await judgeOf(doubling).watch(body("print('n is', n)", "return n // 0"), [2])).toMatchObject({
    prints: [{ text: "n is 2\n", isCut: false }],
    fault: expect.stringMatching(/^threw ZeroDivisionError.*\(line 4\)$/),
  });
});

it("ends a call that never returns to Python, and goes on", async () => {
  const harness = python.harness({ setting: DEFAULT_CONFINEMENT });
  onTestFinished(() => harness.stop());
  await harness.load("solution", body("return sum(repeat(1, n))"), shapeOf(doubling));
  expect(await harness.run({ kind: "solution", args: "[1e15]" }, 100)).toMatchObject({ timedOut: true });
  expect(await harness.run({ kind: "solution", args: "[3]" })).toMatchObject({ json: "3" });
});
