import { abandon } from "../../../api/abandon.ts";
import { describeAbandoned } from "../../view/status.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { Terminal } from "../terminal.ts";

export async function abandonCommand(problem: string | undefined, { dir, json }: WorkspaceFlags): Promise<number> {
  const outcome = await interruptible((signal) => abandon({ dir, problem, signal }), false);
  new Terminal(json).print(describeAbandoned(outcome.title, outcome));
  if (json) console.log(JSON.stringify(outcome));
  return EXIT.ok;
}
