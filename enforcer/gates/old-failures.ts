import type { ProjectRun } from "../runners/project/schema.ts";
import { testId } from "../runners/summary.ts";
import { failedCommands, newlyFailedCommands } from "./commands.ts";
import { newErrors, newFailures, without, withStatus } from "./compare.ts";
import { listed } from "./verdict.ts";

export function oldFailuresNote(baseline: ProjectRun | undefined, run: ProjectRun): string | undefined {
  const errors = newErrors(baseline, run);
  const commands = newlyFailedCommands(baseline, run);
  const old = [
    ...without(withStatus(run, "failed"), newFailures(baseline, run)).map(testId),
    ...run.errors.filter((error) => !errors.includes(error)).map((error) => error.file || "an unhandled error"),
    ...failedCommands(run).flatMap((entry) => (commands.includes(entry) ? [] : [`\`${entry.command}\``])),
  ];
  return old.length > 0 ? `Already failing before this cycle, and not counted: ${listed(old)}.` : undefined;
}
