import { describe, expect, it } from "vitest";
import { greenGate, redGate, refactorGate } from "../../../../enforcer/gates/gates.ts";
import { type ProjectRun, projectRunSchema } from "../../../../enforcer/runners/project/run.ts";
import { writeFiles } from "../../../support/folders.ts";
import { need, project, runIn, TOOLCHAINS } from "./toolchains.ts";

const refusal = (pattern) => ({ passed: false, reason: expect.stringMatching(pattern) });

describe.each(TOOLCHAINS)("$name", (kit) => {
  let root: string;
  let baseline: ProjectRun;

  async function runWith(...changes) {
    writeFiles(root, Object.assign({}, kit.start, ...changes));
    return projectRunSchema.parse(JSON.parse(JSON.stringify(await runIn(root, kit.command))));
  }
  async function begin(context) {
    need(context, kit.probe);
    root ??= project({}, kit.modules);
    baseline ??= await runWith();
  }
  const judgeRed = (run) => redGate({ baseline, run, isSource: kit.isSource, changedFiles: [kit.testFile] });

  it("reports each test, and takes an old failure for no RED", async (context) => {
    await begin(context);
    expect(baseline, baseline.output).toMatchObject({ outcome: "completed", commands: [{ runner: kit.runner }] });
    expect(baseline.tests.map((test) => test.status).sort()).toEqual(["failed", "passed"]);
    expect(judgeRed(baseline)).toEqual(refusal(/Already failing.*legacy/i));
  });

  it("holds a cycle to the test that failed", async (context) => {
    await begin(context);
    const red = await runWith(kit.failing);
    expect(judgeRed(red)).toMatchObject({ failing: [{ file: kit.testFile, name: expect.stringMatching(/sums/i) }] });
    expect(greenGate({ baseline, red, run: red })).toEqual(refusal(/FAIL .*sums/i));

    const green = await runWith(kit.failing, kit.solution);
    expect(greenGate({ baseline, red, run: green })).toMatchObject({ passed: true });
    expect(refactorGate({ baseline, green, run: green })).toMatchObject({ passed: true });

    const skipped = await runWith(kit.skipped, kit.solution);
    expect(greenGate({ baseline, red, run: skipped })).toEqual(refusal(/SKIPPED .*sums/i));
    expect(refactorGate({ baseline, green, run: skipped })).toEqual(refusal(/SKIPPED .*sums/i));
    expect(refactorGate({ baseline, green, run: baseline })).toEqual(refusal(/MISSING .*sums/i));
    if (!kit.inverted) return;
    const expectedToFail = await runWith(kit.inverted);
    expect(refactorGate({ baseline, green, run: expectedToFail })).toEqual(refusal(/SKIPPED .*sums/i));
  });

  it.for([
    ["syntaxError", /syntax error/],
    ["typo", /typo/],
    ["thirdParty", /install the package/],
  ])("takes no %s for RED", async ([slip, reason], context) => {
    await begin(context);
    expect(judgeRed(await runWith(kit[slip]))).toEqual(refusal(reason));
  });

  it("takes a name that is yet to be written for RED", async (context) => {
    await begin(context);
    const verdict = judgeRed(await runWith(kit.newName));
    expect(verdict.passed, verdict.reason).toBe(true);
  });

  it("takes a module that is yet to be written for RED, and then wants its file to pass", async (context) => {
    await begin(context);
    const red = await runWith(kit.newModule);
    const verdict = judgeRed(red);
    expect(verdict.pendingFiles, verdict.reason).toEqual([kit.testFile]);
    expect(greenGate({ baseline, red, run: red }).passed).toBe(false);
    const green = greenGate({ baseline, red, run: await runWith(kit.newModule, kit.newModuleSolution) });
    expect(green.note, green.reason).toMatch(/^2 tests passed/);
  });
});
