import { expect, it } from "vitest";
import { loadLanguage } from "../../../../languages/registry.ts";
import { isPossibleAnswer } from "../../../../orchestrator/exercise/judge/full-range.ts";
import { scaffoldOf } from "../../../../orchestrator/exercise/judge/scaffold.ts";
import { problem } from "./problems.ts";

it.each([
  [undefined, 1, true],
  ["public int f(int n)", 1, false],
  ["public long f(int n)", 1, true],
  ["public int f(int n)", 3e9, true],
])("with the starter %s and the example %d, an answer past 32 bits is possible: %s", (java, expected, isPossible) => {
  const subject = { ...problem("f(n: number): number", "", [[1], expected]), starters: java && { java } };
  expect(isPossibleAnswer(subject, "4000000000")).toBe(isPossible);
});

it.each([
  ["", 2, "int f(int n)"],
  ["**Constraints:**\n\n- `1 <= n <= 10^12`", 2, "int f(long n)"],
  ["", 5e9, "long f(int n)"],
  ["Answers within `10^-5` count.", 2, "double f(int n)"],
])("types a stub by the statement %j and the example %d", async (statement, expected, head) => {
  const subject = problem("f(n: number): number", statement, [[1], expected]);
  expect(scaffoldOf(subject, await loadLanguage("java")).implementation).toContain(head);
});
