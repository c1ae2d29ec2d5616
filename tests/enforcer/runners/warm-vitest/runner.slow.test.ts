import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { type TestRun, testRunSchema } from "../../../../enforcer/runners/result.ts";
import { isGreen } from "../../../../enforcer/runners/summary.ts";
import { folder, readText, writeFiles } from "../../../support/folders.ts";
import { isAnyRunning } from "../../../support/processes.ts";
import { warmVitest } from "../../../support/runs.ts";

const NAME = "my work (é) [1] #%41?";
const HOSTILE_SETTINGS = {
  "tsconfig.json": "{ broken",
  "vitest.config.ts": "throw new Error('read')",
  "postcss.config.js": "throw new Error('read')",
};
const root = join(folder({ [`${NAME}/.keep`]: "" }), NAME);
writeFiles(root, HOSTILE_SETTINGS);
const patient = warmVitest(root, "p/f.test.ts", 60_000);
afterAll(() => patient.close());
beforeEach(() => rmSync(join(root, "p"), { recursive: true, force: true }));

const returning = (value) => `export function f(): unknown { return ${value}; }`;
const IS_ONE = 'it("is one", () => { expect(f()).toBe(1); });';

async function rerun({ timeoutMs, ...request } = {}) {
  const runner = timeoutMs ? warmVitest(root, "p/f.test.ts", timeoutMs) : patient;
  if (timeoutMs) onTestFinished(() => runner.close());
  const run = testRunSchema.parse(await runner.run(request));
  expect(JSON.stringify(run)).not.toMatch(/tdd-pair-test-|\\u001b|__vi/);
  return run;
}

function run(tests, implementation = returning(1), options = {}) {
  writeFiles(root, { "p/f.test.ts": `import { f } from "./f";\n${tests}`, "p/f.ts": implementation });
  return rerun(options);
}

describe("a failed test", () => {
  const CASES = [
    ["assertion", "expect([1, 2]).toEqual([1, 3])", "Expected: [ 1, 3 ]\nActual: [ 1, 2 ]"],
    ["assertion", "expect.soft(1).toBe(2)", "Expected: 2"],
    ["assertion", "expect(1).toMatchInlineSnapshot(`2`)", "Expected: 2"],
    ["thrown", "code.stub()", "Not implemented"],
    ["thrown", "code.typo()", "ReferenceError"],
    ["thrown", "code.callsNothing()", "is not a function"],
    ["thrown", "code.recurse()", "call stack"],
    ["thrown", "code.throwsText()", "text"],
    ["thrown", "code.exits()", "process.exit"],
    ["thrown", "expect(f().length).toBe(1)", "undefined"],
    ["thrown", "const result = code.zero(); expect(result.sort()).toEqual([])", "sort"],
    ["broken", "expect(g()).toBe(1)", "g is not defined"],
    ["broken", "expect(code.missing()).toBe(1)", "missing is not a function"],
    ["broken", "expect(code.search()).toBe(1)", "search is not a function"],
    ["broken", "expect(1).toBee(1)", "Invalid Chai property"],
    ["broken", "f()", "never calls `expect`"],
    ["broken", "expect(1).toMatchSnapshot()", "Snapshots are not kept"],
    ["broken", "expect(1).toMatchInlineSnapshot()", "Snapshots are not kept"],
  ];
  let result: TestRun;
  let files: { names: unknown[]; test?: string };
  beforeAll(async () => {
    result = await run(
      `import * as code from "./f.js"; import { expect, it } from "vitest";
      ${CASES.map(([, body]) => `it(${JSON.stringify(body)}, () => { ${body}; });`).join("\n")}`,
      `export function f() {}
      export const zero = () => 0;
      export function stub() { throw new Error("Not implemented"); }
      export function typo() { return nothing; }
      export function callsNothing() { return ({}).nothing(); }
      export function recurse() { return recurse() + 1; }
      export function throwsText() { throw "text"; }
      export function exits() { process.exit(0); }`,
    );
    files = { names: readdirSync(root, { recursive: true }).sort(), test: readText(root, "p/f.test.ts") };
  });

  it.each(CASES)("is %s: %s", (kind, body, words) => {
    const { failure } = result.tests.find((test) => test.name === body);
    expect(failure).toMatchObject({ kind, message: expect.stringContaining(words) });
  });

  it("writes nothing in the workspace", () => {
    expect(files.names).toEqual([".keep", "p", "p/f.test.ts", "p/f.ts", ...Object.keys(HOSTILE_SETTINGS)].sort());
    expect(files.test).toContain("toMatchInlineSnapshot();");
  });
});

describe("what is not green", () => {
  it("covers failed hooks, inverted, skipped and timed-out tests", async () => {
    const { tests } = await run(`
      describe("before", () => { beforeEach(() => { throw new Error("x"); }); ${IS_ONE} });
      describe("after", () => { afterEach(() => { expect(1).toBe(2); }); ${IS_ONE} });
      it.fails("inverted", () => { expect(1).toBe(2); });
      it.skip("skip", () => {}); it.todo("todo"); it("skips itself", (context) => context.skip());
      it("slow", () => new Promise(() => {}), 10);`);
    expect(tests.map((test) => `${test.name}: ${test.failure?.kind ?? test.status}`)).toEqual([
      "before > is one: broken",
      "after > is one: broken",
      "inverted: broken",
      "skip: skipped",
      "todo: skipped",
      "skips itself: skipped",
      "slow: timeout",
    ]);
  });

  it.each(['it.only("a", () => { expect(1).toBe(1); });', `describe.only("a", () => { ${IS_ONE} });`])(
    "covers %s",
    async (tests) => {
      const result = await run(tests);
      expect(isGreen(result)).toBe(false);
      expect(JSON.stringify(result)).toContain("`.only` is not allowed");
    },
  );

  it.each([
    ["syntax", "it(", "p/f.test.ts"],
    ["missing-module", `import "./gone"; ${IS_ONE}`, "./gone"],
    ["other", `beforeAll(() => { throw new Error("set-up"); }); ${IS_ONE}`, "set-up"],
    ["other", 'it("a", () => { Promise.reject(new Error("stray")); expect(1).toBe(1); });', "stray"],
    ["other", "", "No test suite"],
  ])("covers a suite error of kind %s: %s", async (kind, tests, words) => {
    expect((await run(tests)).errors).toMatchObject([
      { file: "p/f.test.ts", kind, message: expect.stringContaining(words) },
    ]);
  });
});

describe("stale code", () => {
  const actual = async (options = {}) => {
    const { tests, errors } = await rerun(options);
    return errors[0]?.kind ?? /Actual: (.*)/.exec(tests[0].failure.message)[1];
  };

  it("never runs after edits, deletions and moves", async () => {
    expect(isGreen(await run(IS_ONE))).toBe(true);
    writeFiles(root, { "p/f.ts": returning(2) });
    expect(await actual()).toBe("2");
    rmSync(join(root, "p/f.ts"));
    expect(await actual()).toBe("missing-module");
    writeFiles(root, { "p/f/index.ts": returning(3) });
    expect(await actual()).toBe("3");
    writeFiles(root, { "p/f.ts": returning(4) });
    expect(await actual()).toBe("4");
    renameSync(join(root, "p/f.ts"), join(root, "p/f/index.ts"));
    expect(await actual()).toBe("4");
    writeFiles(root, { "p/f.js": "export const f = () => 5;" });
    expect(await actual()).toBe("5");
    writeFiles(root, { "p/f.test.ts": 'it("other", () => { expect(6).toBe(0); });' });
    expect(await actual()).toBe("6");
    rmSync(join(root, "p/f.test.ts"));
    expect(await actual()).toBe("missing-module");
  });

  it("never runs as overlay come and go", async () => {
    await run(IS_ONE, returning(2));
    const overlay = { "p/f.ts": returning(3) };
    expect(await Promise.all([actual({ overlay }), actual()])).toEqual(["3", "2"]);
    expect(readText(root, "p/f.ts")).toBe(returning(2));
    rmSync(join(root, "p/f.ts"));
    expect(await actual({ overlay })).toBe("3");
    expect(await actual()).toBe("missing-module");
  });

  it("leaves no global behind", async () => {
    await run(IS_ONE, returning("globalThis.leak = 1"));
    expect(isGreen(await run(IS_ONE, returning("globalThis.leak ? 2 : 1")))).toBe(true);
  });
});

describe("runaway code", () => {
  const AROUND = `it("first", () => { expect(1).toBe(1); });
    it("second", async () => { expect(await f()).toBe(1); });
    it("third", () => { expect(1).toBe(1); });`;
  // A kill in the test's first instant would overtake the message that the test has started.
  const KILLED_FROM_OUTSIDE = "return new Promise(() => setTimeout(() => process.kill(process.pid, 'SIGKILL'), 2000));";

  it.each([
    ["an endless loop that prints", "for (;;) console.log('again');", "timeout", "timeout", "time limit"],
    ["a hang", "return new Promise(() => {});", "timeout", "timeout", "time limit"],
    ["a full heap", "const a = []; for (;;) a.push(new Array(1e6).fill(1));", "crashed", "thrown", "out of memory"],
    ["a killed process", KILLED_FROM_OUTSIDE, "crashed", "broken", "unexpectedly"],
  ])("blames %s on the running test", async (_, body, outcome, kind, words) => {
    const timeoutMs = outcome === "timeout" ? 2000 : undefined;
    const result = await run(AROUND, `export function f() { ${body} }`, { timeoutMs });
    expect(result.outcome).toBe(outcome);
    expect(result.tests.map((test) => test.status)).toEqual(["passed", "failed", "unfinished"]);
    expect(result.tests[1].failure).toEqual({ kind, message: expect.stringContaining(words) });
    expect(result.output.length).toBeLessThan(10_000);
    expect(isGreen(await run(IS_ONE))).toBe(true);
  });

  it("rejects on abort, and recovers", async () => {
    const controller = new AbortController();
    const looping = 'import { spawnSync } from "node:child_process"; spawnSync("sleep", ["300.1"]);';
    const result = run(IS_ONE, looping, { signal: controller.signal });
    await expect.poll(() => isAnyRunning("^sleep 300.1"), { timeout: 30_000 }).toBe(true);
    controller.abort(new Error("enough"));
    await expect(result).rejects.toThrow("enough");
    expect(isGreen(await run(IS_ONE))).toBe(true);
    expect(isAnyRunning("^sleep 300.1")).toBe(false);
  });

  it("ends what the code under test has started", async () => {
    const { output } = await run(
      IS_ONE,
      `import { spawn } from "node:child_process";
      console.log(spawn("sleep", ["300.2"], { detached: process.platform === "linux" }).pid);
      console.log(spawn("/bin/sleep", ["300.2"], { env: {} }).pid);
      ${returning(1)}`,
    );
    expect(output).toMatch(/^\d+\n\d+$/);
    await expect.poll(() => isAnyRunning("sleep 300.2$")).toBe(false);
  });
});

it("refuses to run once closed", async () => {
  const closed = warmVitest(root, "p/f.test.ts", 1000);
  await closed.close();
  await expect(closed.run()).rejects.toThrow("closed");
});
