import { type Line, line } from "./line.ts";

export const REPORT_FILE = "tdd-pair-report.html";
export const PROGRESS_FILE = "tdd-pair-progress.html";

export function describeReport(title: string, path: string): Line {
  return line("plain", `Wrote the report of ${title}. Open it in a browser:\n${path}`);
}
