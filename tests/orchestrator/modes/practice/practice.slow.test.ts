import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { stringify } from "yaml";
import { practice, resume } from "../../../../api/sessions.ts";
import { layoutOf } from "../../../../orchestrator/exercise/problem/layout.ts";
import { parseProblem } from "../../../../orchestrator/exercise/problem/parse.ts";
import { trackMaterial, trackProblems } from "../../../../orchestrator/exercise/problem/track.ts";
import { cli } from "../../../support/cli.ts";
import { coached } from "../../../support/coach.ts";
import { folder, git, readText, repository, writeFiles } from "../../../support/folders.ts";
import {
  CODE,
  code,
  DIR,
  FIRST_GAP,
  long,
  ORACLE,
  oracle,
  POST_MORTEM,
  QUADRATIC,
  SOLUTION,
  STATEMENT,
  TESTS,
} from "../../../support/gaps.ts";

const REVIEW = "reviews/7001-widest-gap/1";
const PATIENCE = { timeout: 60_000 };

/** An action is a line to type, files to save, or something to do while the prompt waits. */
function practising({
  problem = parseProblem(STATEMENT),
  files = {},
  settings = {},
  root = undefined,
  onEvent = (_) => {},
} = {}) {
  const dir = root ?? repository({ "package.json": "{}\n", ...files });
  const events = [];
  const settingsFile = join(folder({ "settings.yaml": stringify(settings) }), "settings.yaml");
  const options = (actions) => ({
    dir,
    settings: settingsFile,
    onEvent: (event) => {
      events.push(event);
      onEvent(event);
    },
    learner: {
      async ask() {
        for (let action = actions.shift(); action !== undefined; action = actions.shift()) {
          if (typeof action === "string") return action;
          if (typeof action === "function") await action();
          else writeFiles(dir, action);
        }
        return undefined;
      },
    },
  });
  const of = (type) => events.filter((event) => event.type === type);
  return {
    root: dir,
    of,
    said: () => of("said").map(({ text }) => text),
    read: (path) => readText(dir, path),
    start: (...actions) => practice(problem, options(actions)),
    resume: (...actions) => resume(options(actions)),
  };
}

/** A workspace in which the problem was solved before, so that its review has an oracle. */
function reviewing(scale = (text) => text, settings = {}) {
  const files = { [`${DIR}/README.md`]: scale(STATEMENT), [CODE]: SOLUTION, [ORACLE]: scale(oracle()) };
  return practising({ problem: parseProblem(scale(STATEMENT)), files, settings });
}

function problemOf(words, signature, input, output) {
  return parseProblem(
    `# Sample\n\n${words}\n\n\`\`\`ts\n${signature}\n\`\`\`\n\nExample 1:\n\nInput: ${input}\nOutput: ${output}\n`,
  );
}

it("shows prints under their test, and ends unverified when only the examples can be checked", async () => {
  const session = practising({ settings: { model: "no/such-model", pullRequest: true } });
  const wrong = code('console.log("seen", posts);\n  process.stdout.write("raw");\n  return 0;');
  expect(await session.start({ [CODE]: wrong }, "continue", "hint", "quit")).toMatchObject({ paused: true });
  expect(session.said()[0]).toMatch(
    /FAIL example 2 \(widest-gap\.test\.ts:\d+\)[\s\S]*Actual: 0\n +Printed:\n +seen \[ 1, 6 \]\n +raw/,
  );
  expect(session.said()[0]).toMatch(/raw\n\n1 passing test printed too[^\n]*$/);
  expect(session.of("hint")).toEqual([]);

  const summary = await session.resume({ [CODE]: `\uFEFF${SOLUTION.replaceAll("\n", "\r\n")}` }, "continue");
  expect(session.said()[2]).toBe(session.said()[0]);
  expect(summary).toMatchObject({ status: "solved", verified: false, requests: 0 });
  expect(summary.notes).toEqual([expect.stringContaining("Only the statement's 2 examples and your test file")]);
  expect(session.of("attempt").map(({ passed }) => passed)).toEqual([false, true]);
  expect(session.read(POST_MORTEM)).toContain("2 handed in, 1 failed");
  expect(git(session.root, "status", "--porcelain")).toBe("");
});

it("does not pass wrong code whose tests were deleted, or code with a type error", async () => {
  const session = practising();
  const summary = await session.start(
    { [CODE]: code("return 0;"), [TESTS]: "" },
    "continue",
    { [CODE]: `${SOLUTION}const word: string = 1;\n` },
    "continue",
    { [CODE]: SOLUTION },
    "continue",
  );
  expect(session.of("attempt")).toMatchObject([
    { passed: false, results: expect.stringContaining("widestGap([1,6]) gave 0, expected 5") },
    { passed: false, results: expect.stringContaining("1 type error in widest-gap.ts") },
    { passed: true },
  ]);
  expect(summary.status).toBe("solved");
});

it("runs the learner's own input, whatever their code does", async () => {
  const session = practising({ settings: { runOnSave: false } });
  await session.start(
    { [CODE]: code("console.error(posts.length);\n  return posts[0] * 2;") },
    "run [212121]",
    "run widestGap(posts = [2000000]);",
    "run [1], 2",
    { [CODE]: code('console.log("before");\n  throw new RangeError("oops");') },
    "run ([])",
    { [CODE]: code('for (;;) console.log("again");') },
    "run [1]",
    () => rmSync(join(session.root, CODE)),
    "run [1]",
  );
  expect(session.said()).toEqual([
    "Printed:\n  1\nwidestGap([212121]) gave 424242",
    expect.stringMatching(/gave 4000000\nThis input breaks the constraint/),
    expect.stringContaining("it has 2 values where 1 belong"),
    "Printed:\n  before\nwidestGap([]) threw RangeError: oops (line 3)",
    expect.stringMatching(/^Printed:\n( {2}again\n){20} {2}\[much more was printed.*\n.*did not finish/),
    expect.stringContaining("is missing"),
  ]);
});

it("counts no attempt for `run`, whatever follows it", async () => {
  const session = practising({ settings: { runOnSave: false } });
  const unclosed = { [CODE]: SOLUTION.replace(/\}\n$/, "") };
  const lines = ["run", "run example 2", "run example 3", "run my code"];
  await session.start({ [CODE]: SOLUTION }, ...lines, unclosed, "run [1]", "run tests");
  expect(session.said()).toEqual([
    expect.stringContaining("2 passed"),
    "widestGap([1,6]) gave 5",
    "There is no example 3. The statement has 2 examples.",
    expect.stringContaining("Those are no arguments"),
    expect.stringContaining("end of file"),
    expect.stringMatching(/EOF|end of file/),
  ]);
  expect(session.of("attempt")).toEqual([]);
});

it("fits a passing run's prints on a screen, and says at the end that the code still prints", async () => {
  const session = practising();
  const noisy = SOLUTION.replace("let widest", "for (let n = 0; n < 50; n++) console.log(n);\n  let widest");
  const summary = await session.start({ [CODE]: noisy }, "continue");
  expect(session.said()[0]).toMatch(/PASS example 1\n {2}Printed:[\s\S]*PASS example 2\n {2}Printed:/);
  expect(session.said()[0].split("\n").length).toBeLessThan(24);
  expect(summary.notes).toEqual([expect.stringContaining("still prints")]);
});

it("says which class was lost when code is pasted over the stub", async () => {
  const problem = problemOf("Give its value.", "function top(root: TreeNode | null): number", "root = [1]", "1");
  const session = practising({ problem });
  const pasted = "export function top(root) { return root.val; }\n";
  await session.start({ [`${layoutOf(problem).dir}/sample.ts`]: pasted }, "run");
  expect(session.said()[0]).toMatch(/sample\.ts no longer exports TreeNode.*\n {2}export class TreeNode/);
});

it("runs the tests for a save that was made between two prompts", async () => {
  const session = practising({
    onEvent: ({ type }) => type === "heard" && writeFiles(session.root, { [CODE]: SOLUTION }),
  });
  await session.start("help", () => vi.waitFor(() => expect(session.said()).toHaveLength(2), PATIENCE));
  expect(session.said()[1]).toContain("2 passed");
});

it("shows the prints of a test that never ends, and the line of a throw", async () => {
  const session = practising({ settings: { limits: { testSeconds: 8 } } });
  const body =
    'console.log("first");\n  if (posts.length === 1) throw new Error("one");\n  for (;;) console.log("again");';
  await session.start({ [CODE]: code(body) }, "continue");
  expect(session.said()[0]).toContain("FAIL example 1 (widest-gap.ts:3)\n  Error: one\n  Printed:\n    first\n\n");
  expect(session.said()[0]).toMatch(/FAIL example 2\n.*time limit[\s\S]*again\n +\[much more was printed/);
});

it("runs the tests on a save, also by rename, and hands nothing in", async () => {
  const session = practising();
  const shown = (count) => () => vi.waitFor(() => expect(session.said()).toHaveLength(count), PATIENCE);
  const summary = await session.start(
    { [CODE]: code("return 0;") },
    shown(1),
    { draft: SOLUTION },
    () => renameSync(join(session.root, "draft"), join(session.root, CODE)),
    shown(2),
  );
  expect(session.said()).toEqual([expect.stringContaining("1 passed, 1 failed"), expect.stringContaining("2 passed")]);
  expect([summary.paused, session.of("attempt")]).toEqual([true, []]);
});

it("reviews with the committed oracle, and makes a failing input a test beside the learner's own", async () => {
  const session = reviewing();
  const [solution, tests] = [`${REVIEW}/widest-gap.ts`, `${REVIEW}/widest-gap.test.ts`];
  const own = "it('is mine', () => {\n  expect(widestGap([])).toBe(0);\n});\n";
  await session.start(
    () => writeFiles(session.root, { [tests]: session.read(tests).replace("describe(", `${own}describe(`) }),
    { [solution]: FIRST_GAP.replace("return", 'console.log("count", posts.length);\n  return') },
    "continue",
    "continue",
  );
  const [first, second] = session.of("attempt");
  expect(session.said()[0]).toMatch(/^3 passed[\s\S]*Verification is now/);
  expect(session.said()[1]).toMatch(/^Your code fails on another input/);
  expect(first.results).toMatch(/fails on another input:[\s\S]*Printed:\n +count \d/);
  expect(second.failing).toContain("found by verification");
  expect(session.read(tests)).toContain(own);

  const summary = await session.resume({ [solution]: SOLUTION }, "continue");
  expect(summary).toMatchObject({ status: "solved", verified: true, depth: "full", dir: REVIEW });
  expect(session.read(`${REVIEW}/POST_MORTEM.md`)).toContain("Measured growth");
});

it("refuses code that is too slow", async () => {
  const session = reviewing(long, { limits: { largestInputSeconds: 0.3 } });
  await session.start({ [`${REVIEW}/widest-gap.ts`]: QUADRATIC }, "continue");
  expect(session.of("attempt")).toMatchObject([{ passed: false, results: expect.stringContaining("large input") }]);
  expect(session.read(`${REVIEW}/widest-gap.test.ts`)).toMatch(/answers a large input.*\n +const posts = /);
});

it("gives a track problem's hints in order, and its solution to a learner who gives up", async () => {
  const [{ problem }] = trackProblems();
  const { hints, solution } = trackMaterial(problem);
  const session = practising({ problem });
  const summary = await session.start("hint", "hint", "hint", "hint", "give up");
  expect(session.of("hint")).toMatchObject(hints.map((text, index) => ({ text, level: index + 1 })));
  expect(summary).toMatchObject({ status: "stopped", closed: true, verified: false });
  expect(session.said()[2]).toMatch(/^Hint 3 of 3:\n\n/);
  expect(session.read(layoutOf(problem).postMortem)).toContain(solution.trim());
});

it("says that there is no solution to show where none is prepared", async () => {
  const session = practising();
  await session.start({ [CODE]: FIRST_GAP }, "give up");
  expect(session.of("worked-solution")[0].text).toContain("comes with no solution");
  expect(git(session.root, "show", `HEAD:${CODE}`)).toBe(FIRST_GAP.trim());
});

it.each([
  [
    "a list",
    problemOf("Drop the head.", "function rest(head: ListNode | null): ListNode | null", "head = [1]", "[]"),
    "return head.next;",
  ],
  [
    "an in-place change that gives -0",
    problemOf("Negate the row in place.", "function negate(row: number[]): void", "row = [0,2]", "[0,-2]"),
    "row.forEach((value, index) => { row[index] = -value; });",
  ],
  [
    "an answer in any order",
    problemOf("Return them in any order.", "function all(row: number[]): number[]", "row = [1,2]", "[1,2]"),
    "return row.reverse();",
  ],
  [
    "an inexact answer",
    problemOf("Return a third of it.", "function third(n: number): number", "n = 1", "0.33333"),
    "return n / 3;",
  ],
])("writes a test for %s, which the stub fails and right code passes", async (_, problem, body) => {
  const session = practising({ problem });
  const path = `${layoutOf(problem).dir}/sample.ts`;
  const solve = () => writeFiles(session.root, { [path]: session.read(path).replace(/throw new Error.*/, body) });
  const summary = await session.start("continue", solve, "continue");
  expect(session.said()).toEqual([expect.stringContaining("0 passed, 1 failed"), "1 passed, 0 failed, 0 skipped."]);
  expect(summary.status).toBe("solved");
});

it("does not call code solved that nothing has checked", async () => {
  const words = "Return a longest word. If there are multiple answers, return any of them.";
  const problem = problemOf(words, "function longest(words: string[]): string", 'words = ["ab","cd"]', '"ab"');
  const session = practising({ problem });
  const path = `${layoutOf(problem).dir}/sample.ts`;
  const testing = (actual) => ({
    [path.replace(".ts", ".test.ts")]:
      `import { it, expect } from 'vitest';\nimport { longest } from './sample';\nit('mine', () => { expect(${actual}).toBe(1); });\n`,
  });
  await session.start(
    { [path]: 'export function longest(words: string[]): string { return "x"; }' },
    "continue",
    testing("1"),
    "continue",
    testing("longest(['x']).length"),
    "continue",
  );
  expect(session.of("attempt")).toMatchObject([
    { passed: false, results: expect.stringContaining("NOT JUDGED") },
    { passed: false, results: expect.stringContaining("that calls it") },
    { passed: true },
  ]);
});

it("leaves an unfinished coach session alone, and the reverse", async () => {
  const coaching = await coached();
  await coaching.coach();
  await expect(practising({ root: coaching.root }).start()).rejects.toThrow("unfinished coach session");

  const session = practising();
  await session.start();
  await expect((await coached(undefined, { root: session.root })).coach()).rejects.toThrow("unfinished practice");
});

it("loads no part of pi", async () => {
  const refusePi = `import { registerHooks } from "node:module";
    delete process.env.NODE_OPTIONS;
    registerHooks({ load(url, context, next) {
      if (url.includes("/@earendil-works/")) throw new Error("pi was loaded");
      return next(url, context);
    } });`;
  const files = folder({ "refuse-pi.mjs": refusePi, "problem.md": STATEMENT });
  const cwd = repository({ "package.json": "{}\n" });
  const env = { ...process.env, NODE_OPTIONS: `--import ${join(files, "refuse-pi.mjs")}` };
  expect((await cli(["practice", join(files, "problem.md")], { cwd, env })).exitCode).toBe(1);
  writeFiles(cwd, { [CODE]: SOLUTION });
  expect(await cli(["resume"], { cwd, env, input: "continue\n" })).toMatchObject({ exitCode: 0 });
});
