// Gathers the evidence for the gates in the user's repository.

import { type Finding, judge } from "../../../enforcer/gates/finding.ts";
import { failsOnStub, isConfirming, ONE_TEST } from "../../../enforcer/gates/red.ts";
import { newTests, WRITTEN, type WrittenEvidence } from "../../../enforcer/gates/written.ts";
import type { Edit, Version } from "../../../enforcer/git/versions.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { TestRun } from "../../../enforcer/runners/result.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { dialectOf } from "../../../enforcer/source/dialects.ts";
import { readTestFile, type TestFile } from "../../../enforcer/source/tests.ts";
import type { RedVerdict } from "../../engine/pair/pairing.ts";
import { TASK_GREEN } from "./checks.ts";
import type { ProjectTests } from "./project-tests.ts";
import { stubEvidence } from "./stub-run.ts";

async function readEdit({ path, from, to }: Edit): Promise<WrittenEvidence["files"][number]> {
  const read = (version: Version): Promise<TestFile> => readTestFile(path, version?.content.toString() ?? "");
  return { before: await read(from), after: await read(to) };
}

export async function judgeRed(tests: ProjectTests, claimed: string | undefined): Promise<RedVerdict> {
  const { session, rules, baseline } = tests;
  const files = await Promise.all(session.workspace.work().map(readEdit));
  const main = files.find((file) => newTests({ files: [file] }).length > 0) ?? files[0];
  if (!main) return { kind: "no-test" };
  const altered = judge(WRITTEN, { files, mayExtend: true });
  if (altered.length > 0) return { kind: "refused", findings: altered };

  const { run } = await tests.run();
  const added = tests.added(run);
  const written = newTests({ files });
  const changedFiles = files.map(({ after }) => after.path);
  const evidence = { baseline, run, added, written: written.length, isSource: phaseLock(rules, "red"), changedFiles };
  const confirming = isConfirming(evidence);
  const findings = judge(ONE_TEST, evidence);
  if (findings.length === 0 && confirming && written[0] && dialectOf(main.after.path)) {
    findings.push(...failsOnStub(await stubEvidence(tests, written[0], added)));
  }
  if (findings.length > 0) return { kind: "refused", findings };

  const [only] = added.length === 1 ? added : [];
  const test = {
    file: only?.file ?? main.after.path,
    name: only?.name ?? claimed ?? written[0]?.name ?? "the new test",
  };
  session.journal.record({ type: "red-run", run: tests.save(run) });
  return { kind: "test", confirming, test, required: added.map(testId), run: tests.withoutOlderFailures(run) };
}

export async function judgeTaskGreen(tests: ProjectTests): Promise<{ run: TestRun; findings: Finding[] }> {
  const { run } = await tests.run();
  const findings = judge(TASK_GREEN, {
    baseline: tests.baseline,
    previous: tests.redRun,
    run,
    added: tests.added(run),
  });
  return { run: tests.withoutOlderFailures(run), findings };
}
