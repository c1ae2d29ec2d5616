import { expect, it } from "vitest";
import { patternOf } from "../../../languages/pattern.ts";
import { exampleTrials } from "../../../orchestrator/exercise/judge/examine.ts";
import { scaffoldOf } from "../../../orchestrator/exercise/judge/scaffold.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { writtenCase } from "../../../orchestrator/exercise/judge/written-case.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { method, SOLUTIONS } from "./shapes.ts";
import { judgeOf, openRunner, python } from "./support.ts";

const TALLY = ["Tally(n: number)", "add(n: number): void", "total(): number"];
// biome-ignore format: one shape to a row
const SHAPES = [
  ["a list", "f(h: ListNode | null): ListNode | null", "", [[1, 2]], [0, 1, 2]],
  ["a tree", "f(t: TreeNode | null): TreeNode | null", "", [[1, null, 2, 3]], [1, 2, null, 3]],
  ["a cycle", "f(h: ListNode | null): ListNode | null", "", [[5, 6, 7], 1], "index 1"],
  ["joined lists", "f(a: ListNode, b: ListNode): ListNode", "", [8, [1, 8], [2, 3, 8], 1, 2], "at 8"],
  ["node arguments", "f(t: TreeNode, p: TreeNode): TreeNode", "", [[1, 2, 3, 4], 2], 4],
  ["a graph", "f(n: _Node | null): _Node | null", "Copy the graph.", [[[2], [1]]], [[2], [1]]],
  ["random pointers", "f(n: Node): Node", "Each has a random pointer.", [[[7, 1], [8, null]]], [[7, 1], [8, null]]],
  ["an n-ary tree", "f(n: _Node): _Node", "An n-ary tree.", [[1, null, 2, 3, null, 4, 5]], [2, null, 4, 5]],
  ["level links", "f(n: _Node): _Node", "Set each next pointer.", [[1, 2, 3]], "[1,#,2,3,#]"],
  ["a change in place", "f(a: number[]): void", "", [[1, 2]], [2, 1]],
  ["a kept prefix", "f(a: number[]): number", "", [[1, 1, 2]], "2, a = [1,2,_]"],
  ["a deleted node", "f(n: ListNode): void", "", [[1, 2, 3], 2], [1, 3]],
  ["a hidden number", "f(n: number): number", "Call guess(x).", [9, 4], 4],
  ["a curried probe", "f(probe: any): any", "Call isBadVersion.", [9, 4], 4],
  ["a codec", "serialize(t: TreeNode): string", "Then deserialize.", [[1, 2]], [1, 2]],
  ["a nested list", ["Flat(items: NestedInteger[])", "hasNext(): boolean", "next(): number"], "", [[1, [2]]], [1, 2]],
  ["records", "f(staff: Employee[]): number", "", [[[1, 5, []]]], 5],
  ["a class", TALLY, "", [["Tally", "add", "total"], [[1], [2], []]], [null, null, 3]],
];

it.each(SHAPES)("judges, scaffolds and writes a test for %s", async (name, signature, statement, args, expected) => {
  const subject = problem(signature, statement, [args, expected]);
  const [shape, right] = [shapeOf(subject), SOLUTIONS[name]];
  const stub = scaffoldOf(subject, python).implementation;
  const wrong = stub.replace(/raise .*/g, "pass");
  const judge = judgeOf(subject);
  expect([await judge.examples(right), await judge.examples(wrong)]).toMatchObject([
    [{ verdict: "right" }],
    [{ verdict: "wrong" }],
  ]);
  const cases = exampleTrials(subject).map((trial) => writtenCase(shape, trial));
  const test = python.writeTest({ name, shape, cases, code: stub });
  const { runWritten: run } = openRunner();
  expect((await run(right, test)).tests).toMatchObject([{ status: "passed" }]);
  expect((await run(wrong, test)).tests).toMatchObject([{ failure: { kind: "assertion" } }]);
});

it("writes large values as rules that give them back", async () => {
  const many = (item: (i: number) => unknown) => Array.from({ length: 3000 }, (_, i) => item(i));
  const values = [
    many((i) => 5 - 2 * i),
    many((i) => 3 + ((i * 7) % 100)),
    many((i) => -Math.floor(i / 50)),
    many((i) => (i % 2 ? [i, true] : null)),
    many(() => [0, 0]),
    `${'a"'.repeat(900)}\\é`,
  ];
  const lines = values.map(
    (value) =>
      `  assert ${python.writeValue(patternOf(value))} == json.loads(${JSON.stringify(JSON.stringify(value))})`,
  );
  expect((await openRunner().run("", `def test_it():\n${lines.join("\n")}`)).tests).toMatchObject([
    { status: "passed" },
  ]);
});

it("writes tests with free order, digests, tolerance, time limits and many calls", async () => {
  const { runWritten: run } = openRunner();
  async function statusOf(subject, code: string, args: unknown[], answer: unknown) {
    const shape = shapeOf(subject);
    const cases = [writtenCase(shape, { args: JSON.stringify(args), expected: JSON.stringify(answer) }, 20_000)];
    return (await run(code, python.writeTest({ name: "a large input", shape, cases, code }))).tests[0].status;
  }
  const squares = problem("f(range: number): number[][]", "Return the subsets in any order.");
  const pairs = Array.from({ length: 900 }, (_, i) => [i, i * i]);
  const turned = method("f(self, range)", "return [(i * i, i) for i in builtins.range(range)][::-1]");
  const thirds = problem("f(n: number): number[]", "Answers within `10^-5` count.");
  const calls = [
    ["Tally", ...Array(500).fill("add"), "total"],
    [[0], ...Array(500).fill([2]), []],
  ];
  expect([
    await statusOf(squares, turned, [900], pairs),
    await statusOf(squares, turned, [901], pairs),
    await statusOf(thirds, method("f(self, n)", "return [n / 3]"), [1], [0.33333]),
    await statusOf(thirds, method("f(self, n)", "return [n / 3]"), [1], [0.333]),
    await statusOf(problem(TALLY, ""), SOLUTIONS["a class"], calls, [...Array(501).fill(null), 1000]),
  ]).toEqual(["passed", "failed", "passed", "failed", "passed"]);
});
