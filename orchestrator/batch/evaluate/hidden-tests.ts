import { randomUUID } from "node:crypto";
import { transform } from "sucrase";
import { type Seal, sealedOrPermitted } from "../../../enforcer/confinement/sealed.ts";
import { NODE, runCommand, untrusted } from "../../../enforcer/process/executor.ts";
import { withScratch } from "../../../enforcer/process/scratch.ts";
import type { EvaluationTask } from "./tasks.ts";

function asJavaScript(source: string): string | undefined {
  try {
    return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch {
    return undefined;
  }
}

/** Runs a task's own tests after the code. They reach the child on its standard input, and never touch the disk. */
export async function passesHiddenTests(
  task: EvaluationTask,
  code: string,
  seal: Omit<Seal, "scratch">,
  limits: { timeoutMs: number; signal: AbortSignal },
): Promise<boolean> {
  // Code that exits early must not count as passing.
  const reachedEnd = randomUUID();
  const input = asJavaScript(`${code}\n;${task.test}\n;console.log("${reachedEnd}");`);
  if (input === undefined) return false;
  const command = { file: NODE, args: ["--input-type=module"], input };
  const { exitCode, output } = await withScratch((scratch) =>
    runCommand(untrusted, { ...sealedOrPermitted(command, { ...seal, scratch }), ...limits }),
  );
  return exitCode === 0 && output.includes(reachedEnd);
}
