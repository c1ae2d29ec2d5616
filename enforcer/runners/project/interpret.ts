import { basename, extname, relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { classifyFailure, excerpt, isSyntaxError, plainOutput, withoutStack } from "../failures.ts";
import type { SuiteError, TestCase } from "../result.ts";
import { type Awaited, type Fault, textOf } from "./awaited/fault.ts";
import { awaitedByGo } from "./awaited/go.ts";
import { awaitedByJavaScript } from "./awaited/javascript.ts";
import { awaitedByJvm } from "./awaited/jvm.ts";
import { awaitedByPython } from "./awaited/python.ts";
import { awaitedByRust, isUncompiledDocTest } from "./awaited/rust.ts";
import type { Report } from "./schema.ts";

const MESSAGE_LIMIT = 1500;
const AWAITED_BY: Record<string, (fault: Fault) => Awaited> = {
  ".py": awaitedByPython,
  ".go": awaitedByGo,
  ".rs": awaitedByRust,
  ".java": awaitedByJvm,
  ".kt": awaitedByJvm,
};
/** In these languages a test that runs has compiled, so nothing that it names is missing. */
const COMPILED = /\.(go|rs|java|kt)$/;

function faultOf(root: string, report: Report, entry: { file: string; text?: string }): Fault {
  const { cwd, importPaths } = report;
  return { root, cwd, importPaths, file: resolve(cwd, entry.file), text: stripVTControlCharacters(entry.text ?? "") };
}

function awaitedBy(fault: Fault): Awaited {
  const find = AWAITED_BY[extname(fault.file)] ?? awaitedByJavaScript;
  const paths = find(fault)?.map((path) => relative(fault.root, path));
  return paths && [...new Set(paths)].filter((path) => !/^\.\.\/|node_modules\//.test(path));
}

function messageOf({ text, root, file }: Fault): string {
  // A bare JUnit assertion says nothing but where it stands.
  const frame = /\.(java|kt)$/.test(file) && text.split("\n").find((line) => line.includes(`(${basename(file)}:`));
  return excerpt(plainOutput([withoutStack(text).trimEnd(), frame || ""].join("\n"), root), MESSAGE_LIMIT);
}

export function testsOf(report: Report, root: string): TestCase[] {
  return report.tests.map((test) => {
    const fault = faultOf(root, report, test);
    const result = { file: relative(root, fault.file), name: test.name, status: test.status };
    if (test.status !== "failed") return result;
    const failure = { ...classifyFailure({ ...fault, inHook: test.inHook }), message: messageOf(fault) };
    if (isUncompiledDocTest(fault)) {
      const awaits = awaitedBy(fault);
      return { ...result, failure: { ...failure, kind: awaits ? "thrown" : "broken" }, ...(awaits && { awaits }) };
    }
    const awaits = failure.kind === "thrown" && !COMPILED.test(fault.file) ? awaitedBy(fault) : undefined;
    return { ...result, failure, ...(awaits && { awaits }) };
  });
}

/** A compiler blames the file that uses a name, where a loader blames the test file that it was loading. */
function isHelper(file: string): boolean {
  if (!COMPILED.test(file)) return false;
  const source = textOf(file);
  const declaresTest = /@[\w.]*Test|void test|#\[[\w:]*test|^func (Test|Fuzz)|Spec\(/m.test(source);
  return !declaresTest || /^(public )?(abstract class|interface) \w*Test/m.test(source);
}

export function errorsOf(report: Report, root: string): SuiteError[] {
  return report.errors.map((error) => {
    const fault = faultOf(root, report, error);
    const result = { file: relative(root, fault.file), message: messageOf(fault) };
    const awaits = awaitedBy(fault);
    if (awaits) return { ...result, kind: "missing-module", awaits, ...(isHelper(fault.file) && { isHelper: true }) };
    return { ...result, kind: isSyntaxError(fault.text) ? "syntax" : "other" };
  });
}
