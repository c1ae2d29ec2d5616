import { relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { classifyFailure, excerpt, isSyntaxError, plainOutput, withoutStack } from "../failures.ts";
import type { SuiteError, TestCase } from "../result.ts";
import type { Awaited, Fault } from "./awaited/fault.ts";
import { awaitedByGo } from "./awaited/go.ts";
import { awaitedByJavaScript } from "./awaited/javascript.ts";
import { awaitedByPython } from "./awaited/python.ts";
import type { Report } from "./schema.ts";

const MESSAGE_LIMIT = 1500;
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
  return excerpt(plainOutput(withoutStack(text), root), MESSAGE_LIMIT);
}

export function testsOf(report: Report, root: string): TestCase[] {
  return report.tests.map((test) => {
    const fault = faultOf(root, report, test);
    const result = { file: relative(root, fault.file), name: test.name, status: test.status };
    if (test.status !== "failed") return result;
    const failure = { ...classifyFailure({ ...fault, inHook: test.inHook }), message: messageOf(fault) };
    const awaits = failure.kind === "thrown" && !fault.file.endsWith(".go") ? awaitedBy(fault) : undefined;
    return { ...result, failure, ...(awaits && { awaits }) };
  });
}

export function errorsOf(report: Report, root: string): SuiteError[] {
  return report.errors.map((error) => {
    const fault = faultOf(root, report, error);
    const result = { file: relative(root, fault.file), message: messageOf(fault) };
    const awaits = awaitedBy(fault);
    if (awaits) return { ...result, kind: "missing-module", awaits };
    return { ...result, kind: isSyntaxError(fault.text) ? "syntax" : "other" };
  });
}
