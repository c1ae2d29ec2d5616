import { describe, expect, it } from "vitest";
import { newFailures, testsAdded } from "../../../enforcer/gates/compare.ts";
import { judge, word } from "../../../enforcer/gates/finding.ts";
import { GREEN } from "../../../enforcer/gates/green.ts";
import { failsOnStub, ONE_TEST } from "../../../enforcer/gates/red.ts";
import { GATE_WORDING } from "../../../enforcer/gates/wording.ts";
import { codesOf, greenGate, redGate, refactorGate, runOf } from "../../support/runs.ts";

const opaque = (exitCode, output = "") => runOf("", { runner: undefined, exitCode, output });
const lint = (exitCode) => ({ commands: [{ command: "eslint tests/", exitCode, output: "no-unused-vars" }] });
const pending = { errors: [{ file: "a.ts", kind: "missing-module", message: "no mul", awaits: ["src/mul.ts"] }] };
const red = (baseline, run, changedFiles = ["a.ts"]) =>
  redGate({ baseline, run, changedFiles, isSource: (path) => path.startsWith("src/") });

describe("RED", () => {
  it("takes a passing test that was edited to fail", () => {
    expect(red(runOf("+a/x -a/old"), runOf("-a/x -a/old")).found[0]).toEqual({
      code: "failing",
      data: { tests: ["a.ts > x"] },
    });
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
    expect(red(runOf("+a/x", lint(0)), runOf("+a/x", lint(1))).reason).toMatch(/not a failing test/);
    expect(red(runOf("+a/x", lint(0)), runOf("-a/x", lint(1))).note).toMatch(/must pass by the end of GREEN/);
  });

  it("tells of tests that it dropped", () => {
    expect(red(runOf("+a/x"), runOf("-a/y")).note).toMatch(/Removed.*a.ts > x/);
  });
});

describe("GREEN", () => {
  const cycle = { baseline: runOf("+a/x"), previous: runOf("+a/x -a/y") };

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
    const runs = { baseline: runOf("+a/x +b/z", { chain: true }), previous: runOf("+a/x -a/y", { chain: true }) };
    expect(greenGate({ ...runs, run: runOf("+a/x +a/y") }).reason).toMatch(/MISSING b.ts > z/);
  });

  it.each([
    ["+b/z", false],
    ["+a/x +a/w ~a/new +b/z", false],
    ["+a/new +b/z", false],
    ["+a/x +a/w +a/new +b/z", true],
    ["+a/x +a/renamed +a/new ~a/todo +b/z", true],
  ])("judges %s after a file that did not load", (spec, passed) => {
    const runs = { baseline: runOf("+a/x +a/w +b/z"), previous: runOf("+b/z", pending) };
    expect(greenGate({ ...runs, run: runOf(spec) }).passed).toBe(passed);
  });

  it("takes zero tests for no pass", () => {
    expect(greenGate({ baseline: undefined, previous: undefined, run: runOf("") }).passed).toBe(false);
  });
});

it.each([
  ["+b/x +b/y -b/old", true],
  ["+a/x +a/renamed -a/old", true],
  ["+a/x -a/old", false],
  ["+a/x ~a/y +a/new -a/old", false],
  ["+a/x ~a/renamed +a/new -a/old", false],
])("REFACTOR judges %s", (spec, passed) => {
  const runs = { baseline: runOf("+a/x -a/old"), previous: runOf("+a/x +a/y -a/old") };
  expect(refactorGate({ ...runs, run: runOf(spec) }).passed).toBe(passed);
});

it("goes by exit codes with an unknown runner, and says so", () => {
  const runs = { baseline: opaque(0), previous: opaque(1) };
  expect(red(opaque(0), opaque(1)).note).toMatch(/weaker/);
  expect(red(opaque(0), opaque(1, "SyntaxError: x")).passed).toBe(false);
  expect(red(opaque(1), opaque(1)).passed).toBe(false);
  expect(greenGate({ ...runs, run: opaque(0) }).note).toMatch(/weaker/);
  expect(greenGate({ ...runs, run: opaque(1) }).passed).toBe(false);
  expect(greenGate({ baseline: opaque(1), previous: undefined, run: opaque(1) }).passed).toBe(false);
});

it.each(["timeout", "crashed"])("passes no gate after a run that ended as %s", (outcome) => {
  const baseline = runOf("+a/x");
  const run = { ...baseline, outcome };
  expect(red(baseline, { ...runOf("-a/x"), outcome }).passed).toBe(false);
  expect(greenGate({ baseline, previous: undefined, run }).passed).toBe(false);
  expect(refactorGate({ baseline, previous: baseline, run }).passed).toBe(false);
});

it("compares two runs", () => {
  const [before, run] = [runOf("+a/x -a/old"), runOf("-a/x -a/old +a/y")];
  expect(testsAdded(before, run).map((test) => test.name)).toEqual(["y"]);
  expect(newFailures(before, run).map((test) => test.name)).toEqual(["x"]);
});

describe("RED for a pair", () => {
  function findings(run, written = 1, baseline = runOf("+a/x -a/old")) {
    const evidence = {
      baseline,
      run,
      added: testsAdded(baseline, run),
      written,
      isSource: (path) => path.startsWith("src/"),
      changedFiles: [],
    };
    return codesOf(judge(ONE_TEST, evidence));
  }

  it.each([
    ["+a/x -a/old -a/y", 1, []],
    ["+a/x -a/old +a/y", 1, []],
    ["+a/x -a/old -a/row1 +a/row2", 1, []],
    ["+a/x -a/old -a/y -a/z", 0, []],
    ["-a/x -a/old -a/y", 1, ["other-tests-broken"]],
    ["~a/x -a/old -a/y", 1, ["other-tests-broken"]],
    ["-a/old -a/y", 1, ["other-tests-broken"]],
    ["+a/x -a/old ~a/y", 1, ["new-test-skipped"]],
    ["+a/x -a/old", 1, ["no-test-ran"]],
  ])("judges %s with %i written", (spec, written, codes) => {
    expect(findings(runOf(spec), written)).toEqual(codes);
  });

  it("takes a test that awaits its source, and no confirming one that breaks the linter", () => {
    expect(findings(runOf("", pending), 1, runOf("+a/x"))).toEqual([]);
    expect(findings(runOf("+a/x +a/y", lint(1)), 1, runOf("+a/x", lint(0)))).toEqual(["commands-fail"]);
  });
});

it.each([
  ["fails on the stub", "-a/y", true, "nothing", []],
  ["passes on the stub", "-a/x +a/y", true, "functions", ["passes-on-stub"]],
  ["checks a constant, which the stub keeps", "-a/x +a/y", true, "values", []],
  ["calls the source, where no stub was loaded", "+a/x +a/y", false, "functions", []],
  ["names no source, and gave no result", "", false, "nothing", ["passes-on-stub"]],
])("judges a confirming test that %s", (_name, spec, stubWasUsed, names, codes) => {
  expect(codesOf(failsOnStub({ added: runOf("+a/y").tests, onStub: runOf(spec), stubWasUsed, names }))).toEqual(codes);
});

it("words one finding for each audience, with only the ways out that it has", () => {
  const findings = judge(GREEN, { previous: runOf("-a/y"), run: runOf("-a/y") });
  const [agent, role, learner, log] = ["agent", "role", "learner", "log"].map((audience) =>
    word(findings, audience, GATE_WORDING),
  );
  expect(findings).toMatchObject([{ code: "tests-fail", test: "a.ts > y" }]);
  expect(agent).toMatch(/previous_tdd_phase.*y is wrong/s);
  expect(role).toMatch(/dispute it in your handoff.*y is wrong/s);
  expect(learner).toContain("type `dispute`");
  expect(role + learner).not.toContain("previous_tdd_phase");
  expect(log).toBe("The tests do not pass.");
});
