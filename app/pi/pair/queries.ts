// The commands that start no session, and so also work while one runs.
import { resolveToolPath } from "../../../api/basics.ts";
import {
  currentSession,
  learnerProgress,
  openWorkspace,
  writeProgressReport,
  writeSessionReport,
} from "../../../api/reports.ts";
import { type Line, line } from "../../view/line.ts";
import { describeReport, PROGRESS_FILE, REPORT_FILE } from "../../view/page.ts";
import { describeProgress } from "../../view/progress.ts";
import { describeStatus } from "../../view/status.ts";
import { COMMANDS, RESUME, type Request } from "./request.ts";

export async function status(cwd: string): Promise<Line[]> {
  return describeStatus(currentSession(await openWorkspace(cwd)), RESUME, "/");
}

export async function progress(cwd: string, { html, subject, out, force }: Request): Promise<Line[]> {
  if (!html) return describeProgress((await learnerProgress()).progress, "/");
  const path = resolveToolPath(cwd, out ?? (subject || PROGRESS_FILE));
  await writeProgressReport(path, { force, prefix: "/" });
  return [describeReport("your progress", path)];
}

export async function report(cwd: string, { subject, out = REPORT_FILE, force }: Request): Promise<Line[]> {
  const path = resolveToolPath(cwd, out);
  const title = await writeSessionReport(await openWorkspace(cwd), subject || undefined, path, { force, prefix: "/" });
  return [describeReport(title, path)];
}

export async function help(): Promise<Line[]> {
  return [
    ...Object.entries(COMMANDS).flatMap(([name, [usage, does]]) => [
      line("plain", `/tdd-pair ${name} ${usage}`.trimEnd()),
      line("quiet", `  ${does}`),
    ]),
    line("plain", "A problem is a file, a slug from the track, a LeetCode URL, slug or number, or daily."),
    line("plain", "The other commands run in a shell: see tdd-pair --help."),
  ];
}
