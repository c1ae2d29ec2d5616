import type { Stats } from "node:fs";
import { glob, readFile, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { JvmSources } from "../jvm-classes.ts";
import type { Report } from "./schema.ts";

const NOT_SEARCHED = new Set(["node_modules", ".git", ".venv", "venv"]);

/** With `preserveOrder`, an element is `{ [tag]: children, ":@": attributes }`. */
type XmlNode = { ":@"?: Record<string, string>; "#text"?: string } & { [tag: string]: XmlNode[] | undefined };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  htmlEntities: true,
  processEntities: { enabled: true, maxTotalExpansions: Number.POSITIVE_INFINITY },
});

function addCase(node: XmlNode, suites: string[], report: Report): void {
  const { name = "", classname, file: path } = node[":@"] ?? {};
  const children = node.testcase ?? [];
  const fault = children.find((child) => child.failure ?? child.error);
  const { type, message } = fault?.[":@"] ?? {};
  const body = (fault?.failure ?? fault?.error ?? []).map((child) => child["#text"] ?? "").join("");
  const text = [[type, message].filter(Boolean).join(": "), body].filter(Boolean).join("\n");
  const file = path ?? classname ?? suites[0] ?? "";
  // Runners list a file that did not load as a failed test, named after the file.
  const standsForFile = /^\S+\.[cm]?[jt]sx?$/.test(name);
  if (fault && (standsForFile || message === "collection failure")) {
    report.errors.push({ file: standsForFile ? name : file, text });
    return;
  }
  const isSkipped = children.some((child) => child.skipped);
  const status = fault ? "failed" : isSkipped ? "skipped" : "passed";
  const owners = path && classname ? [classname] : suites.slice(1);
  report.tests.push({ file, name: [...owners, name].join(" > "), status, text });
}

function addSuites(nodes: XmlNode[], suites: string[], report: Report): void {
  for (const node of nodes) {
    if (node.testcase) addCase(node, suites, report);
    if (node.testsuites) addSuites(node.testsuites, suites, report);
    if (node.testsuite) addSuites(node.testsuite, [...suites, node[":@"]?.name ?? ""], report);
  }
}

/** A report that is cut short or malformed comes back unfinished. */
export function parseJunit(xml: string, root: string, runner = "JUnit XML"): Report {
  const report: Report = { runner, cwd: root, args: [], finished: true, tests: [], errors: [] };
  try {
    addSuites(parser.parse(xml, true), [], report);
    return report;
  } catch {
    return { ...report, finished: false };
  }
}

/** The change time cannot be set, which rules out a file that is dated in the future. */
function wasWrittenSince({ mtimeMs, ctimeMs }: Stats, since: number): boolean {
  return Math.min(mtimeMs, ctimeMs) > since;
}

/** The JUnit reports written after `since`: those that match `patterns`, or else any in the project. */
export async function freshJunitReports(root: string, since: number, patterns: string[] = []): Promise<Report[]> {
  const sources = new JvmSources(root);
  const exclude = (path: string): boolean => patterns.length === 0 && NOT_SEARCHED.has(basename(path));
  const paths: string[] = [];
  for await (const path of glob(patterns.length > 0 ? patterns : "**/*.xml", { cwd: root, exclude })) paths.push(path);
  const reports: Report[] = [];
  for (const path of paths.sort().map((found) => resolve(root, found))) {
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isFile() || !wasWrittenSince(stats, since)) continue;
    const xml = await readFile(path, "utf8");
    if (!/<testsuites?[\s>/]/.test(xml)) continue;
    const report = parseJunit(xml, root, /\/(surefire|failsafe)-reports\//.test(path) ? "Maven" : undefined);
    reports.push({ ...report, tests: report.tests.map((test) => sources.locate(test, path)) });
  }
  return reports;
}
