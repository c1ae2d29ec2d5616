import { relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { shorten } from "../../text.ts";
import type { Failure } from "../result.ts";
import { plainText } from "../warm-vitest/failures.ts";
import type { Awaited, Fault } from "./awaited/fault.ts";
import { awaitedByGo } from "./awaited/go.ts";
import { awaitedByJavaScript } from "./awaited/javascript.ts";
import { awaitedByPython } from "./awaited/python.ts";
import type { ProjectError, ProjectTest, Report } from "./schema.ts";

const MESSAGE_LIMIT = 1500;
const FRAME = /^\s+at /;
const SYNTAX =
  /SyntaxError|IndentationError|TabError|syntax error|Transform failed|Parse failure|invalid JS syntax|: expected /;
const MISUSED_LIBRARY =
  /Invalid Chai property|(expect\(.*\)|\bassert)[.\w]* is not a function|Unexpected \.only|fixture '.+' not found/;
const UNKNOWN_NAME = /^(ReferenceError|NameError|UnboundLocalError)\b/;
const ASSERTION = /^(assert |Failed: |Error: expect\()|Assertion|--- FAIL/;

function faultOf(root: string, report: Report, entry: { file: string; text?: string }): Fault {
  const { cwd, importPaths } = report;
  return { root, cwd, importPaths, file: resolve(cwd, entry.file), text: stripVTControlCharacters(entry.text ?? "") };
}

function awaitedBy(fault: Fault): Awaited {
  const find = fault.file.endsWith(".py")
    ? awaitedByPython
    : fault.file.endsWith(".go")
      ? awaitedByGo
      : awaitedByJavaScript;
  const paths = find(fault)?.map((path) => relative(fault.root, path));
  return paths && [...new Set(paths)].filter((path) => !/^\.\.\/|node_modules\//.test(path));
}

function messageOf({ text, root }: Fault): string {
  const lines = text.split("\n").filter((line) => !FRAME.test(line));
  return shorten(plainText(lines.join("\n"), root), MESSAGE_LIMIT);
}

function wasRaisedInTestFile({ text, root, file }: Fault): boolean {
  const isOwn = (line: string): boolean => line.includes(`${root}/`) || line.includes(`${pathToFileURL(root)}/`);
  const frame = text.split("\n").find((line) => FRAME.test(line) && isOwn(line) && !line.includes("/node_modules/"));
  return !frame || frame.includes(`${file}:`) || frame.includes(`${pathToFileURL(file)}:`);
}

function failureKind(fault: Fault, inHook: boolean): Failure["kind"] {
  const [headline = ""] = fault.text.split("\n");
  if (MISUSED_LIBRARY.test(fault.text)) return "broken";
  if (UNKNOWN_NAME.test(headline) && wasRaisedInTestFile(fault)) return "broken";
  if (/^Error: (Test|Hook) timed out|Exceeded timeout of|test timed out after|^Failed: Timeout/.test(headline))
    return "timeout";
  return ASSERTION.test(headline) && !inHook && !fault.text.includes("\npanic: ") ? "assertion" : "thrown";
}

export function testsOf(report: Report, root: string): ProjectTest[] {
  return report.tests.map((test) => {
    const fault = faultOf(root, report, test);
    const result = { file: relative(root, fault.file), name: test.name, status: test.status };
    if (test.status !== "failed") return result;
    const failure = { kind: failureKind(fault, test.inHook ?? false), message: messageOf(fault) };
    const awaits = failure.kind === "thrown" && !fault.file.endsWith(".go") ? awaitedBy(fault) : undefined;
    return { ...result, failure, ...(awaits && { awaits }) };
  });
}

export function errorsOf(report: Report, root: string): ProjectError[] {
  return report.errors.map((error) => {
    const fault = faultOf(root, report, error);
    const result = { file: relative(root, fault.file), message: messageOf(fault) };
    const awaits = awaitedBy(fault);
    if (awaits) return { ...result, kind: "missing-module", awaits };
    return { ...result, kind: SYNTAX.test(fault.text) ? "syntax" : "other" };
  });
}
