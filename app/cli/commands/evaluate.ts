import { UserError } from "../../../api/basics.ts";
import { evaluate, type SessionOptions, type TaskResult, type Totals } from "../../../api/sessions.ts";
import { line } from "../../view/line.ts";
import { statusLine } from "../../view/status.ts";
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

export function evaluateCommand(file: string, flags: EvaluateFlags): Promise<number> {
  const minutes = Number(flags.minutes);
  if (!(minutes > 0)) throw new UserError(`"${flags.minutes}" is not a number of minutes.`, "Give one above 0.");
  return withSessionOptions(flags, async (options, terminal) => {
    let position = "";
    const onEvent: SessionOptions["onEvent"] = (_event, state) =>
      terminal.setStatus(`${position} · ${statusLine(state)}`);
    const { dir, totals, results, failure } = await evaluate(
      file,
      { ...options, onEvent },
      {
        minutes,
        onStart(number, count) {
          position = `${number}/${count}`;
        },
        onResult: (result) => terminal.print(line("plain", describeResult(result))),
      },
    );
    terminal.setStatus("");
    terminal.print(
      line(failure ? "bad" : "quiet", failure ?? `The workspaces are in ${dir}`),
      line("plain", describeTotals(totals)),
    );
    if (flags.json) console.log(JSON.stringify({ ...totals, results }));
    return failure ? EXIT.notSolved : EXIT.ok;
  });
}
