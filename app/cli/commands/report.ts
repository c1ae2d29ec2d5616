import { resolve } from "node:path";
import { findSession, writeReport } from "../../../orchestrator/reports/page/report.ts";
import { line } from "../../view/lines.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { Terminal } from "../terminal.ts";
import { workspaceOf } from "../workspace.ts";

export function report(problem: string | undefined, flags: WorkspaceFlags & { out?: string; force?: boolean }): number {
  const journal = findSession(workspaceOf(flags), problem);
  const path = resolve(flags.out ?? "tdd-pair-report.html");
  const { title } = journal.state.start;
  writeReport(journal, path, flags.force);
  if (flags.json) console.log(JSON.stringify({ title, path }));
  else new Terminal().print(line("plain", `Wrote the report of ${title}. Open it in a browser:\n${path}`));
  return EXIT.ok;
}
