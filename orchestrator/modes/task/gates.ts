// The enforcer's gates, with what a pair adds to them: one test a cycle, and earlier tests left alone.
import { join } from "node:path";
import { statOf } from "../../../enforcer/disk.ts";
import { failedCommands, unknownRunners, unusableRun } from "../../../enforcer/gates/commands.ts";
import { unreachedTests, without, withStatus } from "../../../enforcer/gates/compare.ts";
import { greenGate, newErrors, newFailures, notPassing, redGate, testsAdded } from "../../../enforcer/gates/gates.ts";
import { describeFaults, listed } from "../../../enforcer/gates/verdict.ts";
import type { Version } from "../../../enforcer/git/versions.ts";
import { phaseLock } from "../../../enforcer/rules/rules.ts";
import type { ProjectRun, ProjectTest } from "../../../enforcer/runners/project/schema.ts";
import { testId } from "../../../enforcer/runners/summary.ts";
import { type Edit, openEdits } from "../../../enforcer/workspace/shared.ts";
import { DRIVER_BLOCK, parseHandoff } from "../../../roles/replies/blocks.ts";
import type { RedVerdict } from "../../engine/session.ts";
import type { Suite } from "./project-tests.ts";
import { countDeclaredTests, firstAlteredLine } from "./test-text.ts";

/** The gates' advice names tools and commands that a role does not have. */
function forRole(reason: string): string {
  return reason
    .replace("call previous_tdd_phase", "give `DISPUTE — reason` as the next step")
    .replace(
      /, or ask the user [^\n]*?\.json| (If that needs a locked file|To work on an old failure), ask [^\n]*/g,
      "",
    );
}

function textOf(version: Version): string {
  return version?.content.toString() ?? "";
}

function declaredIn({ from, to }: Edit): number {
  return countDeclaredTests(textOf(to)) - countDeclaredTests(textOf(from));
}

/** The cycle's new tests. One in a file that no role has changed is the user's; a JUnit class name tells no file. */
export function ownTests({ session, baseline }: Suite, run: ProjectRun): ProjectTest[] {
  const changed = new Set(openEdits(session.journal).map(({ path }) => path));
  const isOwn = (file: string): boolean => changed.has(file) || !statOf(join(session.root, file))?.isFile();
  return testsAdded(baseline, run).filter(({ file }) => isOwn(file));
}

function textFault(edits: Edit[]): string | undefined {
  for (const { path, from, to } of edits) {
    const line = firstAlteredLine(textOf(from), textOf(to));
    if (line) return `Earlier tests must stay as they are, and ${path} has changed at: ${line.slice(0, 200)}`;
  }
  return undefined;
}

function otherTestsFault(baseline: ProjectRun | undefined, run: ProjectRun, added: ProjectTest[]): string | undefined {
  const unloaded = new Set(run.errors.map(({ file }) => file));
  const affected = without(notPassing(withStatus(baseline, "passed"), run), unreachedTests(baseline, run));
  const lost = affected.filter(({ file }) => !unloaded.has(file));
  const ids = [...new Set([...lost, ...without(newFailures(baseline, run), added)].map(testId))];
  return ids.length > 0 ? `The other tests must still run and pass, and these do not: ${listed(ids)}.` : undefined;
}

/** A table of cases is one test. Where a run names no tests, the text is all that can be counted. */
function countFault(added: ProjectTest[], declared: number, isUnnamed: boolean): string | undefined {
  const count = added.length === 0 || (added.length > 1 && declared === 1) ? declared : added.length;
  if (count > 1) return `You added ${count} tests. Add exactly one, for this criterion.`;
  if (added.some(({ status }) => status === "skipped")) return "The new test is skipped. It must run.";
  if (added.length > 0 || isUnnamed) return undefined;
  return "No new test ran. Put it in a file, and give it a name, that the project's test command picks up.";
}

export async function judgeRed(suite: Suite): Promise<RedVerdict> {
  const { session, rules, baseline } = suite;
  const edits = openEdits(session.journal);
  const [main] = edits.toSorted((a, b) => declaredIn(b) - declaredIn(a));
  if (!main) return { kind: "no-test" };
  const altered = textFault(edits);
  if (altered) return { kind: "fault", fault: altered };

  const { run } = await suite.run();
  const failures = newFailures(baseline, run).length + newErrors(baseline, run).length;
  const confirming = failures === 0 && unknownRunners(run).every(({ exitCode }) => exitCode === 0);
  const changedFiles = edits.map(({ path }) => path);
  const verdict = confirming
    ? (unusableRun(run, [baseline]) ?? greenGate({ baseline, red: undefined, run }))
    : redGate({ baseline, run, isSource: phaseLock(rules, "red"), changedFiles });
  const added = ownTests(suite, run);
  const declared = edits.reduce((sum, edit) => sum + declaredIn(edit), 0);
  const isUnnamed = unknownRunners(run).length > 0 ? !confirming || declared > 0 : !confirming && declared > 0;
  const fault = verdict.passed
    ? (otherTestsFault(baseline, run, added) ?? countFault(added, declared, isUnnamed))
    : forRole(verdict.reason.replace(/Change the source until[^\n]*/, "Mend your test."));
  if (fault) return { kind: "fault", fault };

  const claimed = parseHandoff(DRIVER_BLOCK, session.journal.state.ended?.text ?? "").handoff?.newTest;
  const [only] = added.length === 1 ? added : [];
  const test = { file: only?.file ?? main.path, name: only?.name ?? claimed ?? "the new test" };
  session.journal.record({ type: "red-run", run: suite.save(run) });
  return { kind: "test", confirming, test, required: added.map(testId), run: suite.withoutOlderFailures(run) };
}

export function greenFault(suite: Suite, run: ProjectRun): string | undefined {
  const verdict = greenGate({ baseline: suite.baseline, red: suite.redRun, run });
  if (!verdict.passed) return forRole(verdict.reason);
  const tests = ownTests(suite, run);
  if (tests.length === 0 && unknownRunners(run).length === 0) return "The new test did not run.";
  const unmet = notPassing(tests, run);
  return unmet.length > 0 ? `The new test must run and pass.\n\n${describeFaults(unmet)}` : undefined;
}

/** What was failing before the task began. */
export function failuresOf(run: ProjectRun): string[] {
  return [
    ...withStatus(run, "failed").map(testId),
    ...run.errors.map(({ file }) => file || "an unhandled error"),
    ...failedCommands(run).map(({ command }) => command),
  ];
}
