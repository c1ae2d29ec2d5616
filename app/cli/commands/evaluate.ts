import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { evaluateTask, type TaskResult, type Totals, totalsOf } from "../../../orchestrator/batch/evaluate/evaluate.ts";
import { problemOf, readTasks } from "../../../orchestrator/batch/evaluate/tasks.ts";
import { line, statusLine } from "../../view/lines.ts";
import { type EvaluateFlags, EXIT } from "../flags.ts";
import { withSessionOptions } from "../session-options.ts";

function describeResult({ task, direct, pair }: TaskResult): string {
  const verdict = (passes: boolean): string => (passes ? "passes" : "fails");
  const claim = pair.verified ? "verified" : pair.solved ? "solved" : "stopped";
  return `${task}: direct ${verdict(direct.passes)}; pair ${verdict(pair.passes)} (${claim}, ${pair.cycles} cycles)`;
}

function describeTotals({ tasks, direct, pair }: Totals): string {
  const side = ({ passes, tokens, seconds }: Totals["direct"]): string =>
    `${passes} of ${tasks} pass the hidden tests; ${tokens} tokens, ${seconds} s`;
  const claims = `${pair.solvedWrongly} of ${pair.solved} "solved" and ${pair.verifiedWrongly} of ${pair.verified} "verified" are wrong`;
  return `Direct: ${side(direct)}\nPair:   ${side(pair)}\nClaims: ${claims}`;
}

export function evaluate(file: string, flags: EvaluateFlags): Promise<number> {
  const minutes = Number(flags.minutes);
  if (!(minutes > 0)) throw new UserError(`"${flags.minutes}" is not a number of minutes.`, "Give one above 0.");
  const tasks = readTasks(file);
  // A task that cannot be read is refused now, and not an hour in.
  for (const task of tasks) problemOf(task);
  const dir = mkdtempSync(join(flags.dir ?? tmpdir(), "tdd-pair-evaluation-"));
  return withSessionOptions({ ...flags, dir }, async (options, terminal) => {
    const deadline = Date.now() + minutes * 60_000;
    const results: TaskResult[] = [];
    let failure: string | undefined;
    for (const [index, task] of tasks.entries()) {
      if (Date.now() >= deadline || failure) break;
      try {
        const result = await evaluateTask(task, String(index + 1), {
          ...options,
          onEvent: (_event, state) => terminal.setStatus(`${index + 1}/${tasks.length} · ${statusLine(state)}`),
        });
        results.push(result);
        terminal.print(line("plain", describeResult(result)));
      } catch (error) {
        // The tasks that are finished still count.
        failure = `Stopped at ${task.task_id}: ${messageOf(error)}`;
      }
    }
    const totals = totalsOf(results);
    terminal.setStatus("");
    terminal.print(
      line(failure ? "bad" : "quiet", failure ?? `The workspaces are in ${dir}`),
      line("plain", describeTotals(totals)),
    );
    if (flags.json) console.log(JSON.stringify({ ...totals, results }));
    return failure ? EXIT.notSolved : EXIT.ok;
  });
}
