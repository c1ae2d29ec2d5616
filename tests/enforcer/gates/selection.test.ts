import { expect, it } from "vitest";
import { narrowed, widened } from "../../../enforcer/gates/selection.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { greenGate, runOf } from "../../support/runs.ts";

const cycle = { baseline: runOf("+a/x +b/z"), previous: runOf("+a/x -a/y +b/z") };

it("misses a selected file's test, and none of another file", () => {
  expect(greenGate(narrowed({ ...cycle, run: runOf("+a/x +a/y") }, ["a.ts"])).passed).toBe(true);
  expect(greenGate(narrowed({ ...cycle, run: runOf("+a/y") }, ["a.ts"])).reason).toContain("MISSING a.ts > x");
  expect(greenGate(narrowed({ ...cycle, run: runOf("+a/x +a/y") }, undefined)).reason).toContain("MISSING b.ts > z");
});

it("counts what a runner ran beyond the selection", () => {
  expect(greenGate(narrowed({ ...cycle, run: runOf("+a/x +a/y -b/z") }, ["a.ts"])).passed).toBe(false);
});

it("fills a selected run up from the baseline", () => {
  expect(widened(cycle.baseline, runOf("-a/y"), ["a.ts"]).tests.map(testId)).toEqual(["b.ts > z", "a.ts > y"]);
});
