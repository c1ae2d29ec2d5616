import { describe, expect, it } from "vitest";
import { sameAnswer } from "../../../../orchestrator/exercise/judge/compare.ts";
import { describeCall } from "../../../../orchestrator/exercise/judge/describe.ts";
import { oracleGuide } from "../../../../orchestrator/exercise/judge/guide.ts";
import { shapeOf } from "../../../../orchestrator/exercise/judge/shape.ts";
import { shaped } from "../../../languages/shapes.ts";
import { judgeOf, problem } from "./problems.ts";

const json = JSON.parse;
const f = (params: string, code: string) => `function f(${params}) { ${code} }`;

describe("shapes", () => {
  it.each(["two = 2; f(n) { return n * this.two }", "static f(n) { return n * 2 }", "f = (n) => n * 2"])(
    "finds the function in class Solution { %s }",
    async (members) => {
      const judge = judgeOf(shaped("f(n: number): number", "", "[1]", 2));
      expect(await judge.examples(`class Solution { ${members} }`)).toMatchObject([{ verdict: "right" }]);
    },
  );

  it("runs the priority queues that LeetCode used to have", async () => {
    const judge = judgeOf(shaped("f(a: number[]): number", "", "[[2,1]]", 1));
    const [right, wrong] = [
      f(
        "a",
        "const q = new MinPriorityQueue(), r = new PriorityQueue({ compare: (x, y) => x - y }); for (const x of a) q.enqueue(x, x); r.enqueue(q.dequeue().element); return r.front()",
      ),
      f(
        "a",
        "const q = new MaxPriorityQueue({ priority: (x) => x }); for (const x of a) q.enqueue(x); return q.dequeue().element",
      ),
    ];
    expect([await judge.examples(right), await judge.examples(wrong)]).toMatchObject([
      [{ verdict: "right" }],
      [{ verdict: "wrong" }],
    ]);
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
