import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectRunner } from "../../../../enforcer/runners/project/run.ts";
import { folder, writeFiles } from "../../../support/folders.ts";
import { need, project, runIn } from "./toolchains.ts";

const nodeTest = (body) => `const { it, describe } = require("node:test");\n${body}\n`;
const ids = (run) => run.tests.map(({ file, name, status }) => `${file} > ${name}: ${status}`);
const REPORT = `<?xml version="1.0"?><testsuites><testsuite name="s">
<testcase classname="a.Calc" name="adds &amp; carries"/><testcase classname="a.Calc" name="later"><skipped/></testcase>
<testcase classname="a.Calc" name="divides"><failure message="no"><![CDATA[1 < 2]]></failure></testcase>
</testsuite></testsuites>`;

it("follows make, chains and folders, keeps the output, and leaves nothing in the project", async (context) => {
  need(context, "make --version");
  const root = folder({
    Makefile: "test:\n\techo first && cd 'sub ü' && node --test --test-reporter=tap && cd .. && node b.cjs\n",
    "sub ü/a.test.cjs": nodeTest('describe("s", () => { it("x", () => {}); it("x", () => {}); });'),
    "b.cjs": nodeTest('it("y", () => {});'),
  });
  const run = await runIn(root, "make test");
  expect(ids(run)).toEqual([
    "sub ü/a.test.cjs > s > x: passed",
    "sub ü/a.test.cjs > s > x (2): passed",
    "b.cjs > y: passed",
  ]);
  expect(run.output).toContain("TAP version");
  expect(readdirSync(root).sort()).toEqual(["Makefile", "b.cjs", "sub ü"]);
});

it("runs commands at the same time", async () => {
  const waitFor = (mine, other) => `touch ${mine}; until [ -f ${other} ]; do sleep 0.05; done`;
  const run = await runIn(folder(), waitFor("a", "b"), waitFor("b", "a"));
  expect(run.commands.map((command) => command.exitCode)).toEqual([0, 0]);
});

it.each([
  ["vitset run", /not found/],
  ["npm test", /script was not found/],
  ["kill -KILL $$", /crashed/],
  ["node_modules/.bin/vitest --config missing.mjs", /crashed: vitest/],
])("says why `%s` gave no verdict", async (command, cause) => {
  const run = await runIn(project({ "package.json": "{}" }), command);
  expect(run.outcome).toBe("crashed");
  expect(run.output.split("\n")[0]).toMatch(cause);
});

it("takes a project without tests for an empty run", async () => {
  const run = await runIn(project({ "package.json": "{}" }), "node_modules/.bin/vitest", "node_modules/.bin/jest");
  expect(run).toMatchObject({ outcome: "completed", tests: [], commands: [{ runner: "vitest" }, { runner: "jest" }] });
});

it("ends a command at its time limit, or on abort", async () => {
  const sleeper = (timeoutSeconds) => projectRunner(folder(), { testCommands: ["sleep 600"], timeoutSeconds });
  expect(await sleeper(0.2).run()).toMatchObject({
    outcome: "timeout",
    output: expect.stringMatching(/timed out/),
  });
  await expect(sleeper(600).run({ signal: AbortSignal.timeout(100) })).rejects.toThrow();
});

it("reads a JUnit report only when this run wrote it, and wrote it whole", async () => {
  const root = folder({ "report.txt": `\uFEFF${REPORT.replaceAll("\n", "\r\n")}` });
  const fresh = await runIn(root, "cat report.txt > out.xml; exit 1");
  expect(ids(fresh)).toEqual([
    "a.Calc > adds & carries: passed",
    "a.Calc > later: skipped",
    "a.Calc > divides: failed",
  ]);
  expect(fresh.tests[2].failure.message).toBe("no\n1 < 2");
  expect((await runIn(root, "true")).tests).toEqual([]);
  utimesSync(join(root, "out.xml"), new Date("2100-01-01"), new Date("2100-01-01"));
  expect((await runIn(root, "true")).tests).toEqual([]);
  expect((await runIn(root, "head -c 150 report.txt > out.xml")).outcome).toBe("crashed");
});

it("leaves out the tests of a runner that a test starts", async () => {
  const root = folder({
    "a.test.cjs": nodeTest('it("outer", () => { require("node:child_process").spawnSync("node", ["inner.cjs"]); });'),
    "inner.cjs": nodeTest('it("inner", () => { throw new Error("meant to fail"); });'),
  });
  expect(ids(await runIn(root, "node --test"))).toEqual(["a.test.cjs > outer: passed"]);
});

it("sees a Python edit of the same size and second, and counts a test once beside its JUnit report", async (context) => {
  need(context, "python3 -m pytest --version");
  const root = folder({ "test_a.py": "from a import N\ndef test_n():\n    assert N == 2\n" });
  async function runWith(value) {
    writeFiles(root, { "a.py": `N = ${value}\n` });
    utimesSync(join(root, "a.py"), 1e9, 1e9);
    return ids(await runIn(root, "python3 -m pytest --junitxml=r.xml", "true"));
  }
  expect(await runWith(1)).toEqual(["test_a.py > test_n: failed"]);
  expect(await runWith(2)).toEqual(["test_a.py > test_n: passed"]);
});

it("reports Go's subtests and the tests that a panic hides, and leaves go vet alone", async (context) => {
  need(context, "go version");
  const root = folder({
    "go.mod": "module m\n\ngo 1.21\n",
    "a_test.go": `package m\nimport "testing"
func TestA(t *testing.T) { t.Run("sub", func(t *testing.T) {}) }
func TestB(t *testing.T) { panic("todo"); t.Log("unreachable") }
func TestC(t *testing.T) {}\n`,
  });
  const run = await runIn(root, "go test", "go vet");
  const names = ["TestA: passed", "TestA > sub: passed", "TestB: failed", "TestC: unfinished"];
  expect(ids(run)).toEqual(names.map((name) => `a_test.go > ${name}`));
  expect(run.commands[1]).toMatchObject({ runner: undefined, failedOutsideTests: true });
});
