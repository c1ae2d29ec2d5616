import { expect, it } from "vitest";
import { patternOf } from "../../../languages/pattern.ts";
import { shapeOf } from "../../../orchestrator/exercise/judge/shape.ts";
import { writtenCase } from "../../../orchestrator/exercise/judge/written-case.ts";
import { problem } from "../../orchestrator/exercise/judge/problems.ts";
import { method, SOLUTIONS } from "./shapes.ts";
import { openRunner, python } from "./support.ts";

const TALLY = ["Tally(n: number)", "add(n: number): void", "total(): number"];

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
