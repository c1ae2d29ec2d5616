import { learnerProgress } from "../../../api/reports.ts";
import { describeProgress } from "../../view/progress.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";

export async function progress(flags: WorkspaceFlags): Promise<number> {
  const { progress: found } = await learnerProgress();
  if (flags.json) console.log(JSON.stringify(found));
  else new Terminal().print(...describeProgress(found, ""));
  return EXIT.ok;
}
