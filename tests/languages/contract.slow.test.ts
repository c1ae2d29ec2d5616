// What every Language promises. A new one adds sample.ts and shapes.ts in its folder.

import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { DEFAULT_CONFINEMENT } from "../../enforcer/confinement/setting.ts";
import { isGreen, testId } from "../../enforcer/runners/summary.ts";
import { LANGUAGE_NAMES, loadLanguage, ORACLE_LANGUAGE } from "../../languages/registry.ts";
import { requireTools } from "../../languages/toolchains.ts";
import { exampleTrials } from "../../orchestrator/exercise/judge/examine.ts";
import { Judge } from "../../orchestrator/exercise/judge/judge.ts";
import { scaffoldOf } from "../../orchestrator/exercise/judge/scaffold.ts";
import { shapeOf } from "../../orchestrator/exercise/judge/shape.ts";
import { writtenCase } from "../../orchestrator/exercise/judge/written-case.ts";
import { parseProblem } from "../../orchestrator/exercise/problem/parse.ts";
import { need } from "../enforcer/runners/project/toolchains.ts";
import { folder } from "../support/folders.ts";
import { oracle, STATEMENT } from "../support/gaps.ts";
import { SHAPES } from "./shapes.ts";

const problem = parseProblem(STATEMENT);

describe.each(LANGUAGE_NAMES)("%s", async (name) => {
  const language = await loadLanguage(name);
  const { SAMPLE: sample } = await import(`./${name}/sample.ts`);
  const { VERSIONS, UNWRITTEN = [] } = await import(`./${name}/shapes.ts`);
  const files = language.layout(problem.slug);
  const scaffold = scaffoldOf(problem, language);
  const withTest = language.addTest(scaffold.test, sample.test);

  beforeAll(() => requireTools(language, "tests"), 600_000);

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
      exports: [{ name: expect.stringMatching(/^(widestGap|Solution)$/), text: expect.stringContaining("a note") }],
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

  it("formats without changing the code", async (context) => {
    need(context, name === "cpp" ? "clang-format --version" : undefined);
    const formatted = await language.formatter.format(folder(), files.implementation, sample.solution);
    expect(language.fingerprint(formatted)).toBe(language.fingerprint(sample.solution));
  });

  it("gives LeetCode the solution's code", () => {
    expect(language.submission.text(sample.solution)).toContain(sample.solution.replace(/^export /, "").trim());
  });

  async function openJudge(subject = problem) {
    const judge = new Judge(subject, language, await loadLanguage(ORACLE_LANGUAGE));
    onTestFinished(() => judge.close());
    return judge;
  }

  function openRunner(place = files) {
    const runner = language.runner({
      root: folder({ [place.test]: withTest, [place.implementation]: scaffold.implementation }),
      testFile: place.test,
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

  it("has LeetCode's libraries and stack, in tests and in the judge", async () => {
    const judge = await openJudge();
    expect(isGreen(await openRunner().run({ overlay: { [files.implementation]: sample.atHome } }))).toBe(true);
    expect(await judge.examples(sample.atHome)).toMatchObject([{ verdict: "right" }, { verdict: "right" }]);
    expect([await judge.typeErrors(sample.atHome), await judge.typeErrors(scaffold.implementation)]).toEqual([[], []]);
  });

  it.runIf(language.typeCheck)("finds the type errors of code that runs", async () => {
    expect(await (await openJudge()).typeErrors(sample.illTyped)).toHaveLength(1);
  });

  it("observes the inputs of a test, and lets an oracle answer for the stub", async () => {
    const runner = openRunner();
    const target = {
      implementation: { path: files.implementation, source: scaffold.implementation },
      test: { path: files.test, source: withTest },
      run: (overlay) => runner.run({ overlay }),
    };
    const standIn = { source: oracle(), name: "solve", reversed: false, ask: async ([[from, to]]) => to - from };
    expect(await language.observe(target, shapeOf(problem), standIn)).toMatchObject([
      { status: "passed", inputs: [[[1, 6]]] },
    ]);
  });

  it.each(Object.entries(SHAPES))(
    "tells right from wrong for %s, in the judge and in a written test",
    async (kind, subject) => {
      const [judge, shape, place] = [await openJudge(subject), shapeOf(subject), language.layout(subject.slug)];
      const [right, wrong] = VERSIONS[kind];
      expect([await judge.examples(right), await judge.examples(wrong)]).toMatchObject([
        [{ verdict: "right" }],
        [{ verdict: "wrong" }],
      ]);

      const cases = exampleTrials(subject).map((trial) => writtenCase(shape, trial));
      const test = language.writeTest({ name: kind, shape, cases, code: right });
      expect(test === undefined).toBe(UNWRITTEN.includes(kind));
      if (!test) return;
      const inverse =
        shape.style === "round-trip"
          ? { name: "deserialize", params: [{ name: "data", type: "string" }], returns: "TreeNode" }
          : undefined;
      const suite = language.addTest(scaffoldOf({ ...subject, inverse }, language).test, test);
      const runner = openRunner(place);
      const run = (code: string) => runner.run({ overlay: { [place.implementation]: code, [place.test]: suite } });
      expect([await run(right), await run(wrong)]).toMatchObject([
        { errors: [], tests: [{ status: "passed" }] },
        { errors: [], tests: [{ status: "failed" }] },
      ]);
    },
  );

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
    const table = language.writeTest({ name: "more", shape: shapeOf(problem), cases, code: sample.solution });
    expect([caught > 0, survivors.length < mutants.length]).toEqual([true, true]);
    expect(await survivorsOf(mutants, language.addTest(withTest, table))).toHaveLength(equivalent);
  });

  it("has a harness for the judge", async () => {
    const judge = await openJudge();
    expect((await judge.verify(sample.solution, oracle(), { timeoutMs: 30_000 })).status).toBe("passed");
    expect((await judge.examples(scaffold.implementation)).map(({ verdict }) => verdict)).toEqual(["wrong", "wrong"]);
  });
});
