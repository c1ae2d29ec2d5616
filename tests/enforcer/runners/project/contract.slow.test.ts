import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { testRunSchema } from "../../../../enforcer/runners/result.ts";
import { writeFiles } from "../../../support/folders.ts";
import { greenGate, redGate, refactorGate } from "../../../support/runs.ts";
import { COMPILED_TOOLCHAINS } from "./compiled-toolchains.ts";
import { need, project, runIn, runSelected, TOOLCHAINS } from "./toolchains.ts";

const refusal = (pattern) => expect.objectContaining({ passed: false, reason: expect.stringMatching(pattern) });

async function runWith(kit, root, files, command = kit.direct ?? kit.command) {
  writeFiles(root, { ...kit.start, ...files });
  return testRunSchema.parse(JSON.parse(JSON.stringify(await runIn(root, command))));
}

/**
 * A run for each version of the test file. Starting a runner is slow, so where the versions can lie side by side
 * they share one start, and each gets the results of its own file.
 */
async function runEach(kit, root, names: string[], source = {}) {
  const runs = {};
  if (!kit.beside) {
    for (const name of names) runs[name] = await runWith(kit, root, { ...source, ...kit[name] });
    return runs;
  }
  const files = Object.fromEntries(names.map((name) => [kit.beside(name), kit[name][kit.testFile]]));
  const run = await runWith(kit, root, { ...source, ...files });
  for (const name of names) {
    rmSync(join(root, kit.beside(name)));
    const own = (results) =>
      results.flatMap((result) => {
        // In JUnit XML, pytest's names hold their module's.
        const renamed = result.name?.replace(`test_${name} >`, "test_add >");
        if (result.file === kit.beside(name)) return { ...result, file: kit.testFile, name: renamed };
        return result.file in files || result.file === kit.testFile ? [] : result;
      });
    runs[name] = { ...run, tests: own(run.tests), errors: own(run.errors) };
  }
  return runs;
}

async function gather(kit) {
  const root = project({}, kit.modules);
  return {
    baseline: await runWith(kit, root, {}, kit.command),
    unsolved: await runEach(kit, root, ["failing", "syntaxError", "typo", "thirdParty", "newName", "newModule"]),
    solved: await runEach(kit, root, ["failing", "skipped", "newModule"], {
      ...kit.solution,
      ...kit.newModuleSolution,
    }),
  };
}

describe.each([...TOOLCHAINS, ...COMPILED_TOOLCHAINS])("$name", { timeout: 600_000 }, (kit) => {
  let gathered: ReturnType<typeof gather> | undefined;

  async function evidence(context) {
    if (!gathered) need(context, kit.probe);
    gathered ??= gather(kit);
    const runs = await gathered;
    const { baseline } = runs;
    return {
      ...runs,
      judgeRed: (run) => redGate({ baseline, run, isSource: kit.isSource, changedFiles: [kit.testFile] }),
      judgeGreen: (previous, run) => greenGate({ baseline, previous, run }),
      judgeRefactor: (previous, run) => refactorGate({ baseline, previous, run }),
    };
  }

  it("reports each test, and takes an old failure for no RED", async (context) => {
    const { baseline, judgeRed } = await evidence(context);
    expect(baseline, baseline.output).toMatchObject({ outcome: "completed", commands: [{ runner: kit.runner }] });
    expect(baseline.tests.map((test) => test.status).sort()).toEqual(["failed", "passed"]);
    expect(judgeRed(baseline)).toEqual(refusal(/Already failing.*legacy/i));
  });

  it.runIf(kit.unrun)("runs only the selected files that its command would run", async (context) => {
    need(context, kit.probe);
    const root = project({ ...kit.start, ...kit.unrun }, kit.modules);
    const others = [...Object.keys({ ...kit.unrun, ...kit.solution }), "deleted.test.js"];
    const clean = { outcome: "completed", errors: [], commands: [{ exitCode: 0, failedOutsideTests: false }] };
    const some = await runSelected(root, kit.direct ?? kit.command, [kit.testFile, ...others]);
    expect(some, some.output).toMatchObject({ ...clean, tests: [{ file: kit.testFile, status: "passed" }] });
    const none = await runSelected(root, kit.direct ?? kit.command, others);
    expect(none, none.output).toMatchObject({ ...clean, tests: [] });
  });

  it("holds a cycle to the test that failed", async (context) => {
    const { baseline, unsolved, solved, judgeRed, judgeGreen, judgeRefactor } = await evidence(context);
    const [red, green, { skipped }] = [unsolved.failing, solved.failing, solved];
    expect(judgeRed(red).found[0]).toMatchObject({ code: "failing" });
    expect(judgeRed(red).found[0].data.tests[0]).toMatch(new RegExp(`^${kit.testFile} > .*sums`, "i"));
    expect(judgeGreen(red, red)).toEqual(refusal(/FAIL .*sums/i));
    expect([judgeGreen(red, green), judgeRefactor(green, green)]).toMatchObject([{ passed: true }, { passed: true }]);

    expect(judgeGreen(red, skipped)).toEqual(refusal(/SKIPPED .*sums/i));
    expect(judgeRefactor(green, skipped)).toEqual(refusal(/SKIPPED .*sums/i));
    expect(judgeRefactor(green, baseline)).toEqual(refusal(/MISSING .*sums/i));
    // A test that is marked as expected to fail.
    if (kit.inverts) expect(judgeRefactor(green, skipped)).toEqual(refusal(/SKIPPED .*twice/i));
  });

  it.for([
    ["syntaxError", /syntax error/],
    ["typo", /typo/],
    ["thirdParty", /install the package/],
  ])("takes no %s for RED", async ([slip, reason], context) => {
    const { unsolved, judgeRed } = await evidence(context);
    expect(judgeRed(unsolved[slip])).toEqual(refusal(reason));
  });

  it("takes a name that is yet to be written for RED", async (context) => {
    const { unsolved, judgeRed } = await evidence(context);
    expect(judgeRed(unsolved.newName)).toMatchObject({ passed: true });
  });

  it("takes a module that is yet to be written for RED, and then wants its file to pass", async (context) => {
    const { unsolved, solved, judgeRed, judgeGreen } = await evidence(context);
    const red = unsolved.newModule;
    expect(judgeRed(red).found).toContainEqual({ code: "awaiting-source", data: { files: [kit.testFile] } });
    expect(judgeGreen(red, red).passed).toBe(false);
    expect(judgeGreen(red, solved.newModule)).toMatchObject({ note: expect.stringMatching(/^2 tests passed/) });
  });
});
