import { expect, it } from "vitest";
import { makeInput } from "../../../../languages/typescript/harness/inputs.ts";
import { explained, fitGrowth } from "../../../../orchestrator/exercise/judge/growth.ts";

const SIZES = [1000, 2000, 4000, 8000, 16000, 32000];
const fit = (ms: (size: number, step: number) => number) =>
  fitGrowth(SIZES.map((size, step) => ({ size, ms: ms(size, step) })));

it.each([
  [(n) => Math.sqrt(n), "O(sqrt n)"],
  [(n) => n / 1e3, "O(n) or O(n log n)"],
  [(n) => (n * Math.log(n)) / 1e3, "O(n) or O(n log n)"],
  [(n, step) => (n * n * (step % 2 ? 1.15 : 0.9)) / 1e6, "O(n^2) or O(n^2 log n)"],
  [(n) => (n * n) / 1e6 + 8, "O(n^2) or O(n^2 log n)"],
  [(n) => n ** 3 / 1e9, "O(n^3)"],
])("fits %s as %s", (ms, order) => {
  expect(fit(ms).order).toBe(order);
});

it.each([
  [(n) => n / 1e6, "long enough to be timed"],
  [(_, step) => [5, 1, 9, 2, 8, 3][step], "no power of n"],
  [() => 3, "no power of n"],
  [(n) => (n < 4000 ? n ** 2 / 2e3 : n ** 2.75 / 2e6), "and the largest O(n^3)"],
  [(n) => n ** 1.55, "n^1.55"],
])("names no class for %s", (ms, detail) => {
  const growth = fit(ms);
  expect([growth.order, growth.detail]).toEqual([undefined, expect.stringContaining(detail)]);
});

it("says what n stands for where an input has several lengths", () => {
  const grid = makeInput(({ size }) => [size(1, 9), size(1, 9)], { from: "build", draws: [3, 4] });
  expect([grid.size, grid.lengths]).toEqual([4, 2]);
  const growth = fit((n) => (n * n) / 1e6);
  expect(explained(growth, true).detail).toContain("so O(mn) appears as O(n^2)");
  expect(explained(growth, false)).toEqual(growth);
});
