// Maven and Gradle tell of a compile failure only in what they print.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { JvmSources } from "../jvm-classes.ts";
import type { ReportedCommand } from "./command.ts";
import { runsMavenTests } from "./maven.ts";
import { hasFailure, type Report } from "./schema.ts";

/** javac's own form, then Maven's, then the Kotlin compiler's. */
const ERROR = [
  /^\s*(?<path>\/.+?\.java):(?<line>\d+): error: (?<message>.*)/,
  /^\[ERROR\] (?<path>\/.+?\.java):\[(?<line>\d+)(,\d+)?\] (error: )?(?<message>.*)/,
  /^(e:|\[ERROR\]) (?<path>(file:)?\/.+?\.kt):( ?[([])?(?<line>\d+)[:,] ?\d+[)\]]?:? (?<message>.*)/,
];
const DETAIL = /^(?:\[ERROR\])?\s*((?:symbol|location|required|found|reason) *:.*)/;

/** Each error of a file begins with `Name.java:line: `. The tools print it twice, and it is kept once. */
function compileErrors(output: string): Report["errors"] {
  const errors: { file: string; lines: string[] }[] = [];
  let open: string[] = [];
  for (const printed of stripVTControlCharacters(output).split(/\r?\n/)) {
    const { path, line, message } = ERROR.map((form) => form.exec(printed)?.groups).find(Boolean) ?? {};
    const detail = DETAIL.exec(printed)?.[1];
    if (path) {
      const file = path.startsWith("file:") ? fileURLToPath(path) : path;
      open = [`${file}:${line}: ${message?.trim()}`];
      errors.push({ file, lines: open });
    } else if (detail) open.push(`  ${detail.trim().replace(/\s+/g, " ")}`);
    else if (/^\[(INFO|WARNING)\]|: warning: |^\s*\d+ errors?$/.test(printed)) open = [];
  }
  return [...Map.groupBy(errors, ({ file }) => file)].map(([file, own]) => {
    const texts = [...new Set(own.map(({ lines }) => lines.join("\n")))];
    const whole = texts.filter((text) => !texts.some((other) => other.startsWith(`${text}\n`)));
    return { file, text: whole.join("\n") };
  });
}

/** Gradle's init script names each test's class, as JUnit reports do. */
export function locateGradleTests(results: ReportedCommand[], root: string): void {
  const sources = new JvmSources(root);
  for (const report of results.flatMap(({ reports }) => reports).filter(({ runner }) => runner === "Gradle")) {
    report.tests = report.tests.map((test) => sources.locate(test, `${report.cwd}/src/${report.args[0]}/`));
    report.args = [relative(root, report.cwd), ...report.args];
    report.cwd = root;
  }
}

/** What the reports of a Maven or Gradle command leave out: that it ran at all, and what did not compile. */
export function buildReports(result: ReportedCommand, root: string): Report[] {
  const { reports, output, exitCode } = result;
  const reported = reports.find(({ runner }) => runner === "Maven" || runner === "Gradle");
  const runner = reported?.runner ?? (runsMavenTests(result) ? "Maven" : undefined);
  if (!runner) return [];
  const errors = exitCode === 0 ? [] : compileErrors(output);
  // Gradle's init script says for each test task whether it was reached.
  const buildFailed = runner === "Maven" && exitCode !== 0 && (errors.length > 0 || !reports.some(hasFailure));
  return [{ runner, cwd: root, args: [], finished: true, tests: [], errors, buildFailed }];
}
