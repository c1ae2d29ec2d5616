import { describe, expect, it } from "vitest";
import { greenGate, newFailures, redGate, refactorGate, testsAdded } from "../../../enforcer/gates/gates.ts";

const STATUS = { "+": "passed", "-": "failed", "~": "skipped" };

/** `"+a/x -b/y"`: x of file a passed, and y of file b failed. `~` is a skip. */
function runOf(spec, { commands = [], errors = [], ...own } = {}) {
  const tests = (spec.match(/\S+/g) ?? []).map((word) => {
    const [file, name] = word.slice(1).split("/");
    const failure = word[0] === "-" ? { kind: "assertion", message: `${name} is wrong` } : undefined;
    return { file: `${file}.ts`, name, status: STATUS[word[0]], failure };
  });
  const files = [...new Set(tests.map((test) => test.file))];
  const invocations = (own.chain ? files.map((file) => [file]) : [files]).map((files, id) => ({ id: `${id}`, files }));
  const main = { command: "npm test", runner: "vitest", exitCode: spec.includes("-") ? 1 : 0, invocations, ...own };
  return { outcome: "completed", tests, errors, output: "", commands: [main, ...commands] };
}
const opaque = (exitCode, output = "") => runOf("", { runner: undefined, exitCode, output });
const lint = (exitCode) => ({ commands: [{ command: "eslint tests/", exitCode, output: "no-unused-vars" }] });
const pending = { errors: [{ file: "a.ts", kind: "missing-module", message: "no mul", awaits: ["src/mul.ts"] }] };
const red = (baseline, run, changedFiles = ["a.ts"]) =>
  redGate({ baseline, run, changedFiles, isSource: (path) => path.startsWith("src/") });

describe("RED", () => {
  it("takes a passing test that was edited to fail", () => {
    expect(red(runOf("+a/x -a/old"), runOf("-a/x -a/old")).failing).toEqual([{ file: "a.ts", name: "x" }]);
  });

  it("takes no old failure that was only moved", () => {
    expect(red(runOf("-b/old"), runOf("-a/old")).passed).toBe(false);
  });

  it("goes by the changed files when there is no baseline", () => {
    expect(red(undefined, runOf("-a/x")).passed).toBe(true);
    expect(red(undefined, runOf("-b/x +a/y")).passed).toBe(false);
  });

  it("takes no import of a missing helper outside the source", () => {
    const errors = [{ ...pending.errors[0], awaits: ["tests/helper.ts"] }];
    expect(red(runOf("+a/x"), runOf("", { errors })).passed).toBe(false);
  });

  it("takes no failing linter, and is not stopped by one", () => {
    expect(red(runOf("+a/x", lint(0)), runOf("+a/x", lint(1))).reason).toMatch(/no failing test/);
    expect(red(runOf("+a/x", lint(0)), runOf("-a/x", lint(1))).note).toMatch(/must pass by the end of GREEN/);
  });

  it("tells of tests that it dropped", () => {
    expect(red(runOf("+a/x"), runOf("-a/y")).note).toMatch(/Removed.*a.ts > x/);
  });
});

describe("GREEN", () => {
  const cycle = { baseline: runOf("+a/x"), red: runOf("+a/x -a/y") };

  it("refuses a script that runs no tests, a lost test and a regression", () => {
    expect(greenGate({ ...cycle, run: opaque(0) }).reason).toMatch(/per-test results earlier/);
    expect(greenGate({ ...cycle, run: runOf("+a/x +a/z") }).reason).toMatch(/MISSING a.ts > y/);
    expect(greenGate({ ...cycle, run: runOf("-a/x +a/y") }).reason).toMatch(/x is wrong/);
  });

  it("is blocked by a linter, unless that failed before", () => {
    const run = runOf("+a/x +a/y", lint(1));
    expect(greenGate({ ...cycle, run }).reason).toMatch(/no-unused-vars/);
    expect(greenGate({ ...cycle, baseline: runOf("+a/x", lint(1)), run }).note).toMatch(/Already failing/);
    expect(greenGate({ ...cycle, run: runOf("+a/x +a/y", { failedOutsideTests: true }) }).passed).toBe(false);
  });

  it("wants the tests that a chain did not reach in RED", () => {
    const runs = { baseline: runOf("+a/x +b/z", { chain: true }), red: runOf("+a/x -a/y", { chain: true }) };
    expect(greenGate({ ...runs, run: runOf("+a/x +a/y") }).reason).toMatch(/MISSING b.ts > z/);
  });

  it.each([
    ["+b/z", false],
    ["+a/x +a/w ~a/new +b/z", false],
    ["+a/new +b/z", false],
    ["+a/x +a/w +a/new +b/z", true],
    ["+a/x +a/renamed +a/new ~a/todo +b/z", true],
  ])("judges %s after a file that did not load", (spec, passed) => {
    const runs = { baseline: runOf("+a/x +a/w +b/z"), red: runOf("+b/z", pending) };
    expect(greenGate({ ...runs, run: runOf(spec) }).passed).toBe(passed);
  });

  it("takes zero tests for no pass", () => {
    expect(greenGate({ baseline: undefined, red: undefined, run: runOf("") }).passed).toBe(false);
  });
});

it.each([
  ["+b/x +b/y -b/old", true],
  ["+a/x +a/renamed -a/old", true],
  ["+a/x -a/old", false],
  ["+a/x ~a/y +a/new -a/old", false],
  ["+a/x ~a/renamed +a/new -a/old", false],
])("REFACTOR judges %s", (spec, passed) => {
  const runs = { baseline: runOf("+a/x -a/old"), green: runOf("+a/x +a/y -a/old") };
  expect(refactorGate({ ...runs, run: runOf(spec) }).passed).toBe(passed);
});

it("goes by exit codes with an unknown runner, and says so", () => {
  const runs = { baseline: opaque(0), red: opaque(1) };
  expect(red(opaque(0), opaque(1)).note).toMatch(/weaker/);
  expect(red(opaque(0), opaque(1, "SyntaxError: x")).passed).toBe(false);
  expect(red(opaque(1), opaque(1)).passed).toBe(false);
  expect(greenGate({ ...runs, run: opaque(0) }).note).toMatch(/weaker/);
  expect(greenGate({ ...runs, run: opaque(1) }).passed).toBe(false);
  expect(greenGate({ baseline: opaque(1), red: undefined, run: opaque(1) }).passed).toBe(false);
});

it.each(["timeout", "crashed"])("passes no gate after a run that ended as %s", (outcome) => {
  const baseline = runOf("+a/x");
  const run = { ...baseline, outcome };
  expect(red(baseline, { ...runOf("-a/x"), outcome }).passed).toBe(false);
  expect(greenGate({ baseline, red: undefined, run }).passed).toBe(false);
  expect(refactorGate({ baseline, green: baseline, run }).passed).toBe(false);
});

it("compares two runs", () => {
  const [before, run] = [runOf("+a/x -a/old"), runOf("-a/x -a/old +a/y")];
  expect(testsAdded(before, run).map((test) => test.name)).toEqual(["y"]);
  expect(newFailures(before, run).map((test) => test.name)).toEqual(["x"]);
});
