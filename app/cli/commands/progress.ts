import { resolve } from "node:path";
import { learnerProgress, writeProgressReport } from "../../../api/reports.ts";
import { describeReport, PROGRESS_FILE } from "../../view/page.ts";
import { describeProgress } from "../../view/progress.ts";
import { EXIT, type WorkspaceFlags } from "../flags.ts";
import { learnerTerminal, Terminal } from "../terminal.ts";

async function progressPage(path: string, flags: { json?: boolean; force?: boolean }): Promise<number> {
  const found = await writeProgressReport(path, { force: flags.force });
  if (flags.json) console.log(JSON.stringify({ ...found, path }));
  else new Terminal().print(describeReport("your progress", path));
  return EXIT.ok;
}

export async function progress(flags: WorkspaceFlags & { html?: string | true; force?: boolean }): Promise<number> {
  const { html } = flags;
  if (html !== undefined) return progressPage(resolve(html === true ? PROGRESS_FILE : html), flags);
  const { progress: found } = await learnerProgress();
  if (flags.json) console.log(JSON.stringify(found));
  else (await learnerTerminal()).print(...describeProgress(found, ""));
  return EXIT.ok;
}
