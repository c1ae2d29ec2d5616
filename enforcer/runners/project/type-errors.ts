// A test script may compile TypeScript first, and then never starts its runner for a test that awaits new code.
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { isFile } from "./awaited/fault.ts";
import type { ReportedCommand } from "./command.ts";
import { likelyTestCommands } from "./command-kind.ts";
import type { Report } from "./schema.ts";

/** In tsc's plain form and in its pretty one. */
const DIAGNOSTIC = /^(\S.*?)(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: .*/gm;

/** The compiler's errors, for a test command that they have stopped. */
export function typeErrorReports(result: ReportedCommand, root: string): Report[] {
  if (result.exitCode === 0 || result.reports.length > 0 || likelyTestCommands([result], true).length === 0) return [];
  const found = [...stripVTControlCharacters(result.output).matchAll(DIAGNOSTIC)];
  const errors = [...Map.groupBy(found, ([, file = ""]) => file)]
    .filter(([file]) => isFile(resolve(root, file)))
    .map(([file, lines]) => ({ file, text: lines.map(([line]) => line).join("\n") }));
  const report = { runner: "tsc", cwd: root, args: [], finished: true, buildFailed: true, tests: [], errors };
  return errors.length > 0 ? [report] : [];
}
