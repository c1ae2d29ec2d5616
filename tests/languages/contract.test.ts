// What every Language promises. A new one adds a sample here.

import { describe, expect, it, onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../enforcer/confinement/setting.ts";
import { isGreen, testId } from "../../enforcer/runners/summary.ts";
import { LANGUAGE_NAMES, loadLanguage, ORACLE_LANGUAGE } from "../../languages/registry.ts";
import { Judge } from "../../orchestrator/exercise/judge/judge.ts";
import { shapeOf } from "../../orchestrator/exercise/judge/shape.ts";
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";
import { folder } from "../support/folders.ts";
import { CASES, code, oracle, SOLUTION, STATEMENT, test } from "../support/gaps.ts";

const SAMPLES = {
  typescript: {
    test: test(CASES[1]).trim().replace(/;$/, ""),
    solution: SOLUTION,
    cheat: `import 'vitest';\n${SOLUTION}`,
    broken: code("return (;"),
    illTyped: code("return posts.join();"),
    /** Right, by way of LeetCode's libraries and a recursion as deep as its inputs are long. */
    atHome: code(`const gaps = new MaxPriorityQueue<number>();
  const visit = (i: number): number => (i < 50000 ? visit(i + 1) + 0 : 0);
  for (const i of _.range(1, posts.length)) gaps.enqueue(posts[i] - posts[i - 1]);
  return (gaps.front() ?? 0) + visit(0);`),
  },
};
const problem = parseProblem(STATEMENT);

describe.each(LANGUAGE_NAMES)("%s", async (name) => {
  const language = await loadLanguage(name);
  const sample = SAMPLES[name];
  const files = language.layout(problem.slug);
  const scaffold = language.scaffold(problem);
  const withTest = language.addTest(scaffold.test, sample.test);

  it("scaffolds an empty suite, and reads a test that is added to it", () => {
    expect(language.readTests(files.test, scaffold.test, "widestGap").tests).toEqual([]);
    expect(language.readTests(files.test, withTest, "widestGap")).toMatchObject({
      syntaxError: undefined,
      assertions: 1,
      tests: [{ usesSolution: true, claims: [{ args: [[1, 6]], answer: 5 }] }],
    });
    expect(language.fromFence.tests(scaffold.test, sample.test)).toBe(withTest);
  });

  it("reads comments, faults and forbidden imports in code", () => {
    const at = language.bodyStart(sample.solution, "widestGap");
    const commented = `${sample.solution.slice(0, at)}${language.comment("a note")}\n${sample.solution.slice(at)}`;
    expect(language.readCode(commented)).toEqual({
      comments: [expect.objectContaining({ start: at, text: " a note" })],
      exports: [{ name: "widestGap", text: commented.trim() }],
    });
    expect(language.fingerprint(commented)).toBe(language.fingerprint(sample.solution));
    expect(language.fingerprint(scaffold.implementation)).not.toBe(language.fingerprint(sample.solution));
    expect(language.readCode(sample.broken).syntaxError).toBeDefined();
    expect(language.readCode(sample.cheat).forbiddenImport).toBeDefined();
  });

  it("tells a solution from prose in a fence", () => {
    const { signature } = problem;
    expect(language.readSnippet(sample.solution, signature)).toEqual({ hasLogic: true, isSolution: true });
    expect(language.readSnippet("look at each post", signature)).toEqual({ hasLogic: false, isSolution: false });
  });

  it("formats without changing the code", async () => {
    const formatted = await language.formatter.format(folder(), files.implementation, sample.solution);
    expect(language.fingerprint(formatted)).toBe(language.fingerprint(sample.solution));
  });

  async function openJudge() {
    const judge = new Judge(problem, language, await loadLanguage(ORACLE_LANGUAGE));
    onTestFinished(() => judge.close());
    return judge;
  }

  function openRunner() {
    const runner = language.runner({
      root: folder({ [files.test]: withTest, [files.implementation]: scaffold.implementation }),
      testFile: files.test,
      timeoutMs: 60_000,
      isHidden: () => false,
      confinement: DEFAULT_CONFINEMENT,
    });
    onTestFinished(() => runner.close());
    return runner;
  }

  it("runs the test under its written id: red on the stub, and green on a solution", async () => {
    const runner = openRunner();
    const [result] = (await runner.run()).tests;
    expect([testId(result), result.failure.kind]).toEqual([
      language.readTests(files.test, withTest, "widestGap").tests[0].id,
      "thrown",
    ]);
    expect(isGreen(await runner.run({ overlay: { [files.implementation]: sample.solution } }))).toBe(true);
  });

  it("has LeetCode's libraries, stack and compiler", async () => {
    const typeCheck = (source: string) => language.typeCheck(source, { seal: { setting: DEFAULT_CONFINEMENT } });
    expect(isGreen(await openRunner().run({ overlay: { [files.implementation]: sample.atHome } }))).toBe(true);
    expect(await Promise.all([sample.atHome, scaffold.implementation, sample.illTyped].map(typeCheck))).toEqual([
      [],
      [],
      [expect.any(String)],
    ]);
  });

  it("finds the mutants that a suite misses, and writes a test that kills them", async () => {
    const runner = openRunner();
    const survivorsOf = (mutants, source: string) =>
      language.survivors(mutants, {
        implementation: { path: files.implementation, source: sample.solution },
        test: { path: files.test, source },
        run: (overlay) => runner.run({ overlay }),
      });
    const judge = await openJudge();

    const mutants = language.mutants(sample.solution);
    const survivors = await survivorsOf(mutants, withTest);
    const { cases, caught, equivalent } = await judge.distinguish(sample.solution, survivors, oracle(), {
      timeoutMs: 30_000,
    });
    const table = language.writeTest({ name: "more", shape: shapeOf(problem), cases });
    expect([caught > 0, survivors.length < mutants.length]).toEqual([true, true]);
    expect(await survivorsOf(mutants, language.addTest(withTest, table))).toHaveLength(equivalent);
  });

  it("has a harness for the judge", async () => {
    const judge = await openJudge();
    expect((await judge.verify(sample.solution, oracle(), { timeoutMs: 30_000 })).status).toBe("passed");
    expect((await judge.examples(scaffold.implementation)).map(({ verdict }) => verdict)).toEqual(["wrong", "wrong"]);
  });
});
