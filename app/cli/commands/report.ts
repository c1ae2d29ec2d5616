import { resolve } from "node:path";
import { openWorkspace, writeSessionReport } from "../../../api/reports.ts";
import { describeReport, REPORT_FILE } from "../../view/page.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";

export async function report(
  problem: string | undefined,
  flags: WorkspaceFlags & { out?: string; force?: boolean },
): Promise<number> {
  const path = resolve(flags.out ?? REPORT_FILE);
  const title = await writeSessionReport(await openWorkspace(flags.dir), problem, path, { force: flags.force });
  if (flags.json) console.log(JSON.stringify({ title, path }));
  else new Terminal().print(describeReport(title, path));
  return EXIT.ok;
}
