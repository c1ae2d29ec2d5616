// What is worth saying about a run, whether or not it passes its gate.

import { testId } from "../runners/summary.ts";
import { failedCommands, newlyFailed, newlyFailedCommands, textsOf, unknownRunners } from "./commands.ts";
import { newErrors, newFailures, noLongerPassing, type Runs, without, withStatus } from "./compare.ts";
import type { GateFinding } from "./wording.ts";

export function oldFailures({ baseline, run }: Runs): GateFinding[] {
  const errors = newErrors(baseline, run);
  const commands = newlyFailedCommands(baseline, run);
  const names = [
    ...without(withStatus(run, "failed"), newFailures(baseline, run)).map(testId),
    ...run.errors.filter((error) => !errors.includes(error)).map((error) => error.file || "an unhandled error"),
    ...failedCommands(run).flatMap((entry) => (commands.includes(entry) ? [] : [`\`${entry.command}\``])),
  ];
  return names.length > 0 ? [{ code: "old-failures", data: { names } }] : [];
}

export function exitCodeOnly({ run }: Runs): GateFinding[] {
  const commands = textsOf(unknownRunners(run));
  return commands.length > 0 ? [{ code: "exit-code-only", data: { commands } }] : [];
}

function present(findings: (GateFinding | false)[]): GateFinding[] {
  return findings.filter((finding) => finding !== false);
}

/** For a run that has passed the gate. */
export function remarksOnRed(evidence: Runs & { isSource(path: string): boolean }): GateFinding[] {
  const { baseline, run, isSource } = evidence;
  const tests = newFailures(baseline, run).map(testId);
  const awaiting = newErrors(baseline, run).filter((error) => error.awaits?.some(isSource));
  const { runners, checks } = newlyFailed(evidence);
  const dropped = without(noLongerPassing(baseline, run), withStatus(run, "failed")).map(testId);
  return present([
    tests.length > 0 && { code: "failing", data: { tests } },
    awaiting.length > 0 && { code: "awaiting-source", data: { files: [...new Set(awaiting.map(({ file }) => file))] } },
    runners.length > 0 && { code: "runner-fails", data: { commands: textsOf(runners) } },
    checks.length > 0 && { code: "check-fails", data: { commands: textsOf(checks) } },
    dropped.length > 0 && { code: "dropped", data: { tests: dropped } },
    ...oldFailures(evidence),
    ...exitCodeOnly(evidence),
  ]);
}

/** For a run that has passed GREEN or REFACTOR. */
export function remarksOnGreen(runs: Runs): GateFinding[] {
  const count = withStatus(runs.run, "passed").length;
  const moved = without(withStatus(runs.previous ?? runs.baseline, "passed"), runs.run.tests).length;
  return present([
    count > 0 && { code: "passing", data: { count } },
    moved > 0 && { code: "moved", data: { count: moved } },
    ...oldFailures(runs),
    ...exitCodeOnly(runs),
  ]);
}
