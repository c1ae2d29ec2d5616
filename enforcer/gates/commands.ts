import { likelyTestCommands } from "../runners/project/command-kind.ts";
import type { CommandRun, ProjectRun } from "../runners/project/schema.ts";
import { listed, type Refusal, refuse } from "./verdict.ts";

export function namesOf(commands: CommandRun[]): string {
  return listed(commands.map(({ command }) => `\`${command}\``));
}

export function outputOf(commands: CommandRun[]): string {
  return commands.map(({ command, output = "" }) => `$ ${command}\n${output}`).join("\n\n");
}

/** Test commands of which only the exit code is known. */
export function unknownRunners(run: ProjectRun): CommandRun[] {
  const unknown = run.commands.filter((command) => !command.runner);
  return likelyTestCommands(unknown, unknown.length < run.commands.length);
}

export function weakerGateNote(run: ProjectRun): string | undefined {
  const unknown = unknownRunners(run);
  if (unknown.length === 0) return undefined;
  return `This gate is weaker: ${namesOf(unknown)} gave no per-test results, so only the exit code was checked. A JUnit XML report would give them.`;
}

/** Commands that failed for another cause than a reported test. */
export function failedCommands(run: ProjectRun | undefined): CommandRun[] {
  const hasFailed = (entry: CommandRun): boolean => entry.failedOutsideTests ?? (!entry.runner && entry.exitCode !== 0);
  return run?.commands.filter(hasFailed) ?? [];
}

export function newlyFailedCommands(before: ProjectRun | undefined, run: ProjectRun): CommandRun[] {
  const old = new Set(failedCommands(before).map(({ command }) => command));
  return failedCommands(run).filter(({ command }) => !old.has(command));
}

/** Refuses a run that proves nothing either way. */
export function unusableRun(run: ProjectRun, earlier: (ProjectRun | undefined)[]): Refusal | undefined {
  if (run.outcome === "timeout") {
    const nextStep = "Mend what hangs, or ask the user to raise timeoutSeconds in .pi/tdd/rules.json.";
    return refuse("A time-out is neither RED nor GREEN.", nextStep, run.output);
  }
  if (run.outcome === "crashed") {
    const nextStep = "Mend the cause below, or ask the user to correct testCommands in .pi/tdd/rules.json.";
    return refuse("A missing command or a crash is neither RED nor GREEN.", nextStep, run.output);
  }
  const hadResults = new Set(
    earlier.flatMap((was) => was?.commands ?? []).flatMap((was) => (was.runner ? [was.command] : [])),
  );
  const dropped = run.commands.filter(({ command, runner }) => !runner && hadResults.has(command));
  if (dropped.length === 0) return undefined;
  return refuse(
    `${namesOf(dropped)} gave per-test results earlier and ran no tests now.`,
    "Restore the test script, or mend the step that fails before the tests. If that needs a locked file, ask the user.",
    outputOf(dropped),
  );
}
