import { describe, expect, it, onTestFinished } from "vitest";
import { loadLanguage } from "../../../../languages/registry.ts";
import { sameAnswer } from "../../../../orchestrator/exercise/judge/compare.ts";
import { describeCall } from "../../../../orchestrator/exercise/judge/describe.ts";
import { exampleTrials } from "../../../../orchestrator/exercise/judge/examine.ts";
import { oracleGuide } from "../../../../orchestrator/exercise/judge/guide.ts";
import { shapeOf } from "../../../../orchestrator/exercise/judge/shape.ts";
import { writtenCase } from "../../../../orchestrator/exercise/judge/written-case.ts";
import { folder } from "../../../support/folders.ts";
import { warmVitest } from "../../../support/runs.ts";
import { judgeOf, problem } from "./problems.ts";

const json = JSON.parse;
const f = (params: string, code: string) => `function f(${params}) { ${code} }`;
const shaped = (signature: string | string[], statement: string, args: string, expected: unknown) =>
  problem(signature, statement, [json(args), expected]);

// biome-ignore format: one shape to a row
const SHAPES = [
  ["a list", shaped("f(h: ListNode | null): ListNode | null", "", "[[1,2]]", [0, 1, 2]), f("h", "return new ListNode(0, h)"), f("h", "return h.next.next = h")],
  ["a tree", shaped("f(t: TreeNode | null): TreeNode | null", "", "[[1,null,2,3]]", [1, 2, null, 3]), f("t", "return new TreeNode(1, t.right)"), f("t", "return t")],
  ["a cycle", shaped("f(h: ListNode | null): ListNode | null", "", "[[5,6,7],1]", "loops back to index 1"), f("h", "return h.next.next.next"), f("h", "return new ListNode(6)")],
  ["joined lists", shaped("f(a: ListNode, b: ListNode): ListNode", "", "[8,[1,8],[2,3,8],1,2]", "Joined at '8'"), f("a, b", "return b.next.next"), f("a, b", "return null")],
  ["node arguments", shaped("f(t: TreeNode, p: TreeNode): TreeNode", "", "[[1,2,3,4],2]", 4), f("t, p", "return p.left"), f("t, p", "return t")],
  ["a graph", shaped("f(n: _Node | null): _Node | null", "Copy the graph.", "[[[2],[1]]]", [[2], [1]]), f("n", "return structuredClone(n)"), f("n", "return new _Node(1, n.neighbors)")],
  ["random pointers", shaped("f(n: Node): Node", "Each has a random pointer.", "[[[7,1],[8,null]]]", [[7, 1], [8, null]]), f("n", "return structuredClone(n)"), f("n", "return n")],
  ["an n-ary tree", shaped("f(n: _Node): _Node", "An n-ary tree.", "[[1,null,2,3,null,4,5]]", [2, null, 4, 5]), f("n", "return n.children[0]"), f("n", "return n.children[1]")],
  ["level links", shaped("f(n: _Node): _Node", "Set each next pointer.", "[[1,2,3]]", "[1,#,2,3,#]"), f("n", "n.left.next = n.right; return n"), f("n", "return n")],
  ["a change in place", shaped("f(a: number[]): void", "", "[[1,2]]", [2, 1]), f("a", "a.reverse()"), f("a", "return a.toReversed()")],
  ["a kept prefix", shaped("f(a: number[]): number", "", "[[1,1,2]]", "2, a = [1,2,_]"), f("a", "a[1] = 2; return 2"), f("a", "return 2")],
  ["a deleted node", shaped("f(n: ListNode): void", "", "[[1,2,3],2]", [1, 3]), f("n", "Object.assign(n, n.next)"), f("n", "")],
  ["a hidden number", shaped("f(n: number): number", "Call guess(x).", "[9,4]", 4), f("n", "while (guess(n) < 0) n--; return n"), f("n", "return n")],
  ["a curried probe", shaped("f(probe: any): any", "Call isBadVersion.", "[9,4]", 4), f("bad", "return (n) => { while (bad(n - 1)) n--; return n }"), f("", "return (n) => n")],
  ["a codec", shaped("serialize(t: TreeNode): string", "Then deserialize.", "[[1,2]]", [1, 2]), "const serialize = JSON.stringify, deserialize = JSON.parse", "const serialize = String, deserialize = () => null"],
  ["a nested list", shaped(["Flat(items: NestedInteger[])", "hasNext(): boolean", "next(): number"], "", "[[1,[2]]]", [1, 2]), "class Flat { constructor(a) { this.a = [a[0], ...a[1].getList()] } hasNext() { return this.a.length } next() { return this.a.shift().getInteger() } }", "class Flat { hasNext() {} }"],
  ["records", shaped("f(staff: Employee[]): number", "", "[[[1,5,[]]]]", 5), f("s", "return s[0].importance"), f("s", "return s[0].id")],
  ["an older priority queue", shaped("f(a: number[]): number", "", "[[2,1]]", 1), f("a", "const q = new MinPriorityQueue(), r = new PriorityQueue({ compare: (x, y) => x - y }); for (const x of a) q.enqueue(x, x); r.enqueue(q.dequeue().element); return r.front()"), f("a", "const q = new MaxPriorityQueue({ priority: (x) => x }); for (const x of a) q.enqueue(x); return q.dequeue().element")],
  ["a class", shaped(["Tally(n: number)", "add(n: number): void", "total(): number"], "", '[["Tally","add","total"],[[1],[2],[]]]', [null, null, 3]), "class Tally { constructor(private n) {} add(n) { return this.n += n } total() { return this.n } }", "class Tally { add() {} total() {} }"],
];

describe("shapes", () => {
  it.each(["two = 2; f(n) { return n * this.two }", "static f(n) { return n * 2 }", "f = (n) => n * 2"])(
    "finds the function in class Solution { %s }",
    async (members) => {
      const judge = judgeOf(shaped("f(n: number): number", "", "[1]", 2));
      expect(await judge.examples(`class Solution { ${members} }`)).toMatchObject([{ verdict: "right" }]);
    },
  );

  it.each(SHAPES)("tells right from wrong for %s", async (_, subject, right, wrong) => {
    const judge = judgeOf(subject);
    expect(await judge.examples(right)).toEqual([expect.objectContaining({ verdict: "right" })]);
    expect(await judge.examples(wrong)).toEqual([expect.objectContaining({ verdict: "wrong" })]);
  });

  it.each([
    [shaped("f(staff: Robot[]): number", "", "[[[1]]]", 1), "Robot"],
    [shaped("f(): number", "", "[1]", 1), "does not match the signature"],
    [shaped("f(n: number): number", "", "[1]", "it varies"), "it varies"],
  ])("says why it cannot judge: case %#", async (subject, reason) => {
    expect(await judgeOf(subject).examples(f("", "return 1"))).toMatchObject([
      { verdict: "unjudged", detail: expect.stringContaining(reason) },
    ]);
  });
});

describe("sameAnswer", () => {
  it.each([
    ["Return the rows.", "[[1,2],[3]]", "[[3],[1,2]]", false],
    ["Cook in any order. Return the rows.", "[[1,2],[3]]", "[[3],[1,2]]", false],
    ["List each row once, in any order.", "[[1,2],[3]]", "[[3],[1,2]]", true],
    ["Return the subsets in **any order**.", "[[1,2],[3]]", "[[3],[2,1]]", true],
    ["Return the subsets in any order.", "[[1],[2]]", "[[1],[2],[2]]", false],
    ["Return the permutations in any order.", "[[1,2],[2,1]]", "[[1,2],[1,2]]", false],
    ["Return the group's coordinates in any order.", "[[0,1]]", "[[1,0]]", false],
    ["Return all possible routes.", "[[1,2],[3]]", "[[3],[1,2]]", true],
    ["Return all possible routes in increasing order.", "[[1,2],[3]]", "[[3],[1,2]]", false],
    ["Return an array of all the matching seat pairs.", "[[1,2],[3,4]]", "[[3,4],[1,2]]", true],
    ["Return an array of all the matching seat pairs.", "[[1,2],[3,4]]", "[[2,1],[3,4]]", false],
    ["Return a 2D list of coordinates of dry plots.", "[[1,2],[3,4]]", "[[3,4],[1,2]]", true],
    ["Find all routes that end at home.", "[[1,2],[3]]", "[[3],[1,2]]", true],
    ["Find all gaps and fill them. Return the grid.", "[[1],[3]]", "[[3],[1]]", false],
    ["Return the rows after all moves.", "[[1],[3]]", "[[3],[1]]", false],
    ["Return all totals, where answer[i] is that of day i.", "[[1],[3]]", "[[3],[1]]", false],
    ["Answers within `10^-5` count.", "[[2]]", "[[2.000001]]", true],
    ["Answers within `10^-5` count.", "[[2.5]]", "[[2.501]]", false],
    ["Count.", "[[1000000000]]", "[[1000000001]]", false],
  ])("%s %s against %s is %s", (statement, expected, actual, same) => {
    expect(sameAnswer(problem("f(): number[][]", statement), json(expected), json(actual))).toBe(same);
  });
});

it.each([
  ["If there are many, return **any** of them.", true],
  ['"ba" is also a valid answer.', true],
  ["If there are multiple answers, return the smallest.", false],
  ["Remove any of them. Return what is left.", false],
])("reads %s as several answers: %s", (statement, several) => {
  expect(shapeOf(problem("f(): string", statement)).severalAnswers).toBe(several);
});

it("shows the Verifier an example in the oracle's own form", () => {
  const guide = oracleGuide(shaped("f(a: number[]): number", "", "[[1,1,2]]", "2, a = [1,2,_]"));
  expect(guide).toContain("solve([1,1,2]) returns [1,2]");
});

it("holds a claimed count against a printed prefix", () => {
  const printed = "2, a = [1,2,_]";
  const subject = shaped("f(a: number[]): number", "", "[[1,1,2]]", printed);
  expect([2, 3].map((count) => sameAnswer(subject, printed, count))).toEqual([true, false]);
});

it("cuts long arguments short", () => {
  const text = describeCall(problem("f(): void", ""), [Array(5000).fill(1), 3]);
  expect(text).toMatch(/^f\(\[1,1,[1,]{0,200}… \(5000 items\), 3\)$/);
});

describe("a test that code writes", () => {
  it("tells right from wrong for each shape that it can build", async () => {
    const language = await loadLanguage("typescript");
    const runner = warmVitest(folder({ "shape.test.ts": "" }), "shape.test.ts", 60_000);
    onTestFinished(() => runner.close());
    const nodes = `function ListNode(val, next = null) { return { val, next }; }
      function TreeNode(val, left = null, right = null) { return { val, left, right }; }
      function _Node(val, neighbors) { return { val, neighbors }; }`;
    const unwritten = [];
    // Sessions have only the current priority queue.
    for (const [name, subject, right, wrong] of SHAPES.filter(([name]) => name !== "an older priority queue")) {
      const shape = shapeOf(subject);
      const test = language.writeTest({
        name,
        shape,
        cases: exampleTrials(subject).map((one) => writtenCase(shape, one)),
      });
      if (!test) {
        unwritten.push(name);
        continue;
      }
      const blocks = [right, wrong].map((code, at) => `describe("${at}", () => { ${code};\n${test} });`);
      const source = `import { describe, expect, it } from "vitest";\n${nodes}\n${blocks.join("\n")}`;
      const { tests } = await runner.run({ overlay: { "shape.test.ts": source } });
      expect([name, ...tests.map(({ status }) => status)]).toEqual([name, "passed", "failed"]);
    }
    expect(unwritten).toEqual(["level links", "a nested list", "records"]);
  });
});
