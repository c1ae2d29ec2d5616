import { expect, it } from "vitest";
import { countTests, describeCounts, describeRun, isGreen, testId } from "../../../enforcer/runners/summary.ts";

const test = (status, message = "wrong") => ({
  file: "a.test.ts",
  name: "adds",
  status,
  failure: status === "failed" ? { kind: "assertion", message } : undefined,
});
const run = (tests, rest = {}) => ({ outcome: "completed", tests, errors: [], output: "", commands: [], ...rest });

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

it("lists skips only when nothing else explains the run", () => {
  expect(describeRun(run([test("skipped")]))).toContain("SKIPPED adds");
  expect(describeRun(run([test("skipped"), test("failed")]))).not.toContain("SKIPPED");
  expect(describeRun(run([test("skipped")], { outcome: "crashed" }))).not.toContain("SKIPPED");
});

it.each([
  [{ errors: [{ file: "a", kind: "syntax", message: "" }] }, "1 error in loading or outside the tests."],
  [{ commands: [{ command: "./check", exitCode: 2, failedOutsideTests: true }] }, "`./check` exited with 2."],
  [{ outcome: "crashed" }, "The run crashed."],
])("claims neither that no test ran nor that none failed, given %j", (rest, remark) => {
  expect(describeCounts(run([], rest))).toBe(`No per-test results. ${remark}`);
  expect(describeCounts(run([test("passed")], rest))).toBe(`1 passed, 0 skipped. ${remark}`);
});

it("says that no tests ran only when a known runner found none", () => {
  const ranBy = (runner) => describeCounts(run([], { commands: [{ command: "./check", exitCode: 0, runner }] }));
  expect([ranBy("vitest"), ranBy(undefined)]).toEqual([
    "No tests ran.",
    "No per-test results. `./check` exited with 0.",
  ]);
});

it("keeps the assertion's message between a long traceback and a long diff", () => {
  const text = `${"  File x, line 1\n".repeat(200)}AssertionError: ${"7".repeat(900)} is not the total\n${"- 1\n".repeat(900)}`;
  for (const failed of [run([test("failed", text)]), run([], { output: text })]) {
    expect(describeRun(failed)).toMatch(/AssertionError: 7.*7 is not the total/s);
  }
});

it("stays short", () => {
  const text = describeRun(run(Array(50).fill(test("failed", "x".repeat(9000)))));
  expect(text).toContain("45 more");
  expect(text.length).toBeLessThan(5000);
});

it("tells tests of one name in two files apart", () => {
  expect(testId(test("passed"))).not.toBe(testId({ ...test("passed"), file: "b.test.ts" }));
});
