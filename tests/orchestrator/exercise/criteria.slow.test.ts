// The completion criteria, on the calls that tests are seen to make in a real run.
import { expect, it, onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../../enforcer/confinement/setting.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { openCriteria } from "../../../orchestrator/exercise/session/criteria.ts";
import { folder } from "../../support/folders.ts";
import { problem, REPEATS, repeats } from "./judge/problems.ts";

const typescript = await loadLanguage("typescript");

/** The codes of the open criteria after each test in turn, and the inputs of the last. */
async function observe(subject, solution: string, ...bodies: string[]) {
  const runner = typescript.runner({
    root: folder(),
    testFile: "sample.test.ts",
    timeoutMs: 60_000,
    isHidden: () => false,
    confinement: DEFAULT_CONFINEMENT,
  });
  onTestFinished(() => runner.close());
  const { name } = subject.signature;
  const names = [...solution.matchAll(/export (?:class|function) (\w+)/g)].map(([, exported]) => exported);
  const tests = bodies.map((body, index) => `it('${index}', () => { ${body} });`);
  const source = [`import { ${names} } from './sample';`, ...tests].join("\n");
  const target = {
    implementation: { path: "sample.ts", source: solution },
    test: { path: "sample.test.ts", source },
    run: (overlay) => runner.run({ overlay }),
  };
  const results = await typescript.observe(target, shapeOf(subject));
  expect(results.map(({ status }) => status)).toEqual(bodies.map(() => "passed"));
  const suite = typescript.readTests("sample.test.ts", source, name);
  const seen = suite.tests.map((test, index) => ({ ...test, inputs: results[index].inputs }));
  const openAfter = (count: number) => openCriteria(subject, { ...suite, tests: seen.slice(0, count) }, 4);
  return {
    open: bodies.map((_, index) => openAfter(index + 1).map(({ code }) => code)),
    inputs: results.at(-1).inputs,
  };
}

it("takes a node that is built by hand for the example that prints it", async () => {
  const subject = problem("copyMap(node: Node | null): Node | null", "Each node of the graph lists its neighbors.", [
    [[[]]],
    [[]],
  ]);
  const solution = `export class Node { constructor(public val = 0, public neighbors = []) {} }
    export function copyMap(node) { return node && new Node(node.val); }`;
  const { open } = await observe(
    subject,
    solution,
    "expect(copyMap(null)).toBe(null);",
    "expect(copyMap(new Node(1)).val).toBe(1);",
  );
  expect(open).toEqual([["example-untested"], []]);
});

it("counts a generated input as an edge case only at a limit, and an example only where it is called", async () => {
  const { open, inputs } = await observe(
    repeats,
    REPEATS,
    "if (Date.now() < 0) countRepeats([1, 2]); for (const ids of [[4, 4, 5]]) expect(countRepeats(ids)).toBe(1);",
    "expect(countRepeats([2, 1].reverse())).toBe(0);",
    "expect(countRepeats(Array(50).fill(7))).toBe(49);",
    "expect(countRepeats(Array(2e5).fill(7))).toBe(2e5 - 1);",
  );
  expect(open).toEqual([["example-untested", "no-edge-case"], ["no-edge-case"], ["no-edge-case"], []]);
  expect(inputs[0][0]).toHaveLength(2e5);
});

it("follows an object's calls, without those that it makes itself", async () => {
  const calls = [
    ["Tally", "add", "total"],
    [[], [2], []],
  ];
  const subject = problem(["Tally()", "add(n: number)", "total(): number"], "", [calls, [null, null, 2]]);
  const solution =
    "export class Tally { #sum = 0; add(n) { this.#sum = this.total() + n; } total() { return this.#sum; } }";
  const { open, inputs } = await observe(
    subject,
    solution,
    "const tally = new Tally(); tally.add(2); expect(tally.total()).toBe(2);",
    "const tally = new Tally(); tally.add(2); tally.add(2); expect(tally).toBeInstanceOf(Tally);",
  );
  expect(open).toEqual([["no-edge-case"], []]);
  expect(inputs).toEqual([
    [
      ["Tally", "add", "add"],
      [[], [2], [2]],
    ],
  ]);
});

it.each([
  ["loops(head: ListNode | null): boolean", [[3, 4], 0], "const a = n(3, n(4)); a.next.next = a; f(a)"],
  [
    "meet(a: ListNode | null, b: ListNode | null): ListNode | null",
    [8, [1, 8], [8], 1, 0],
    "const b = n(8); f(n(1, b), b)",
  ],
  [
    "above(root: TreeNode | null, p: TreeNode | null): boolean",
    [[1, 2], 2],
    "const p = n(2); f({ val: 1, left: p }, p)",
  ],
  ["clear(cells: number[]): void", [[5, 6]], "f([5, 6])"],
])("prints the call of %s as its statement does", async (signature, args, statements) => {
  const subject = problem(signature, "", [args, true]);
  const { name } = subject.signature;
  const body = `const n = (val, next = null) => ({ val, next }), f = ${name}; ${statements}; expect(1).toBe(1);`;
  const { inputs } = await observe(subject, `export function ${name}(first) { first.fill?.(0); }`, body);
  expect(inputs).toEqual([args]);
});
