import { expect, it } from "vitest";
import { writeBriefTest } from "../../../languages/typescript/brief-test.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { writtenCase } from "../../../orchestrator/exercise/judge/written-case.ts";
import { parseProblem } from "../../../orchestrator/exercise/problem/parse.ts";

const MANY = Array.from({ length: 5000 }, (_, i) => i);

function written(signature, args, expected, limitMs = undefined) {
  const example = signature.startsWith("class") ? '["f","next"]\n[[],[]]\nOutput: [null,0]' : "row = 1\nOutput: 1";
  const statement = `# Sample\n\nDo it.\n\n\`\`\`ts\n${signature}\n\`\`\`\n\nExample 1:\n\nInput: ${example}\n`;
  const shape = shapeOf(parseProblem(statement));
  const one = writtenCase(shape, { args: JSON.stringify(args), expected: JSON.stringify(expected) }, limitMs);
  return writeBriefTest({ name: "case", shape, cases: [one], paramNames: ["row"] });
}

/** Runs the test on a clock that moves by `ms` between two readings. */
function run(test, f, ms = 0) {
  let now = 0;
  const clock = { now: () => (now += ms) };
  new Function("it", "expect", "performance", "f", test)((_, body) => body(), expect, clock, f);
}

it.each([
  ["number", 0, -0, 1],
  ["number[]", [0, 2], [-0, 2], [0, 3]],
  ["number[][]", [[0], []], [[-0], []], [[1], []]],
])("takes -0 for 0 in a %s, and compares no text", (type, expected, right, wrong) => {
  const test = written(`function f(row: number): ${type}`, [1], expected);
  expect(test.split("\n")).toEqual([expect.any(String), expect.not.stringContaining("JSON"), "})"]);
  run(test, () => right);
  expect(() => run(test, () => wrong)).toThrow();
});

it("times a large input in a few lines", () => {
  const test = written("function f(row: number[]): number", [MANY], 5000, 100);
  expect(test.split("\n")).toHaveLength(7);
  run(test, (row) => row.length, 99);
  expect(() => run(test, (row) => row.length, 101)).toThrow("milliseconds");
  expect(() => run(test, () => 1)).toThrow("5000");
});

it("loops over a class's many calls", () => {
  const args = [
    ["f", ...MANY.map(() => "next")],
    [[], ...MANY.map(() => [])],
  ];
  const test = written("class f {\n  constructor() {}\n  next(): number {}\n}", args, [null, ...MANY], 100);
  const counter = (start) =>
    class {
      count = start;
      next = () => this.count++;
    };
  expect(test.split("\n")).toHaveLength(9);
  run(test, counter(0));
  expect(() => run(test, counter(1))).toThrow();
});
