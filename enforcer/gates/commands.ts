import { likelyTestCommands } from "../runners/project/command-kind.ts";
import type { CommandRun, TestRun } from "../runners/result.ts";
import type { Runs } from "./compare.ts";
import type { GateFinding } from "./wording.ts";

export function textsOf(commands: CommandRun[]): string[] {
  return commands.map(({ command }) => command);
}

export function outputOf(commands: CommandRun[]): string {
  return commands.map(({ command, output = "" }) => `$ ${command}\n${output}`).join("\n\n");
}

/** Test commands of which only the exit code is known. */
export function unknownRunners(run: TestRun): CommandRun[] {
  const unknown = run.commands.filter((command) => !command.runner);
  return likelyTestCommands(unknown, unknown.length < run.commands.length);
}

/** Commands that failed for another cause than a reported test. */
export function failedCommands(run: TestRun | undefined): CommandRun[] {
  const hasFailed = (entry: CommandRun): boolean => entry.failedOutsideTests ?? (!entry.runner && entry.exitCode !== 0);
  return run?.commands.filter(hasFailed) ?? [];
}

export function newlyFailedCommands(before: TestRun | undefined, run: TestRun): CommandRun[] {
  const old = new Set(failedCommands(before).map(({ command }) => command));
  return failedCommands(run).filter(({ command }) => !old.has(command));
}

/** Refuses a run that proves nothing either way. */
export function usableRun({ baseline, previous, run }: Runs): GateFinding[] {
  if (run.outcome !== "completed" && !run.endedInTest) {
    return [{ code: run.outcome === "timeout" ? "timed-out" : "crashed", data: { evidence: run.output } }];
  }
  const earlier = [baseline, previous].flatMap((was) => was?.commands ?? []);
  const hadResults = textsOf(earlier.filter(({ runner, invocations }) => runner && !invocations?.[0]?.buildFailed));
  const dropped = run.commands.filter(({ command, runner }) => !runner && hadResults.includes(command));
  if (dropped.length === 0) return [];
  return [{ code: "results-gone", data: { commands: textsOf(dropped), evidence: outputOf(dropped) } }];
}
/** The commands that have begun to fail: test runners of which only the exit code is known, and linters and the like. */
export function newlyFailed({ baseline, run }: Runs): { runners: CommandRun[]; checks: CommandRun[] } {
  const failed = newlyFailedCommands(baseline, run);
  const runners = unknownRunners(run).filter((command) => failed.includes(command));
  return { runners, checks: failed.filter((command) => !runners.includes(command)) };
}
