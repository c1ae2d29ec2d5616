import { expect, it } from "vitest";
import { countTests, describeRun, isGreen, testId } from "../../../enforcer/runners/summary.ts";

const test = (status, message = "wrong") => ({
  file: "a.test.ts",
  name: "adds",
  status,
  failure: status === "failed" ? { kind: "assertion", message } : undefined,
});
const run = (tests, rest = {}) => ({ outcome: "completed", tests, errors: [], output: "", ...rest });

it("counts unfinished tests as skipped", () => {
  const tests = ["passed", "failed", "skipped", "unfinished"].map((status) => test(status));
  expect(countTests(run(tests))).toEqual({ passed: 1, failed: 1, skipped: 2 });
});

it("is green only when tests ran, all passed, and nothing else went wrong", () => {
  const passed = test("passed");
  expect(isGreen(run([passed]))).toBe(true);
  expect(isGreen(run([]))).toBe(false);
  expect(isGreen(run([passed, test("skipped")]))).toBe(false);
  expect(isGreen(run([passed], { outcome: "timeout" }))).toBe(false);
  expect(isGreen(run([passed], { errors: [{ file: "a", kind: "other", message: "late" }] }))).toBe(false);
});

it("gives the counts, then each failure", () => {
  expect(describeRun(run([test("passed"), test("failed")]))).toBe("1 passed, 1 failed, 0 skipped.\n\nFAIL adds\nwrong");
});

it("falls back on the output when nothing else explains the run", () => {
  expect(describeRun(run([], { outcome: "crashed", output: "no runner" }))).toMatch(/crashed.*no runner/s);
});

it("stays short", () => {
  const text = describeRun(run(Array(50).fill(test("failed", "x".repeat(9000)))));
  expect(text).toContain("45 more");
  expect(text.length).toBeLessThan(5000);
});

it("tells tests of one name in two files apart", () => {
  expect(testId(test("passed"))).not.toBe(testId({ ...test("passed"), file: "b.test.ts" }));
});
