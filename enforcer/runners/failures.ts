// Tells a test that fails on the code under test from one that fails by a fault of its own.

import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { firstLine, shorten } from "../text.ts";
import type { Failure } from "./result.ts";

const FRAME = /^\s+at /;
const SYNTAX =
  /SyntaxError|IndentationError|TabError|syntax error|Transform failed|Parse failure|invalid JS syntax|: expected /;
const MISSPELT_MATCHER = /Invalid Chai property|(expect\(.*\)|\bassert)[.\w]* is not a function/;
/** In AVA, `t` holds the assertions. Elsewhere it may be anything. */
const MISSPELT_AVA_ASSERTION = /^TypeError: t\.\w+ is not a function[\s\S]*\/node_modules\/ava\//;
const MISUSED_LIBRARY = /Unexpected \.only|fixture '.+' not found|^Error: Test finished without running any assertions/;
const UNKNOWN_NAME = /^(ReferenceError|NameError|UnboundLocalError)\b/;
const TIMEOUT =
  /^TestTimeoutError|^Error: ((Test|Hook) timed out|Timeout of \d+ms|Test timeout exceeded)|Exceeded timeout of|test timed out after|^Failed: Timeout/;
const ASSERTION =
  /^(assert |assertion .*failed|Failed: |Error: expect\(|Error: Snapshot .* mismatched)|Assertion|--- FAIL/;
/** The line with which a runner or a language states an error. */
const CAUSE = /^\s*(E\s+)?([\w.$]*(Error|Exception|Failure)( \[\w+\])?:|panic: |assert(ion)? |thread .* panicked)/;

export interface RawFailure {
  /** Absolute, as `file` is. */
  root: string;
  file: string;
  /** The error's name and message, then its stack. */
  text: string;
  inHook?: boolean;
  /** All that the test may use exists already, as in a problem with a stub. Otherwise it may be yet to be written. */
  isScaffolded?: boolean;
}

/** Without colours, absolute paths, or the names that Vite gives to imports. */
export function plainOutput(text: string, root: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(`${pathToFileURL(root).href}/`, "")
    .replaceAll(`${root}/`, "")
    .replace(/\(0 ?, __vi(?:te_ssr)?_import_\d+__\.([\w$]+)\)/g, "$1")
    .replace(/__vi(?:te_ssr)?_import_\d+__\./g, "")
    .trim();
}

export function withoutStack(text: string): string {
  return text
    .split("\n")
    .filter((line) => !FRAME.test(line))
    .join("\n");
}

/** Shortens a failure's text around the error's message, which a traceback may precede and a diff follow. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const lines = text.split("\n");
  const cause = lines.findIndex((line) => CAUSE.test(line));
  if (cause < 0) return shorten(text, limit);
  const before = shorten(lines.slice(0, cause).join("\n"), limit / 5);
  const message = shorten(lines[cause] ?? "", limit / 2);
  const after = shorten(lines.slice(cause + 1).join("\n"), limit - before.length - message.length);
  return [before, message, after].filter(Boolean).join("\n");
}

function wasRaisedInTestFile({ text, root, file }: RawFailure): boolean {
  const holds = (line: string, path: string, end: string): boolean =>
    line.includes(path + end) || line.includes(pathToFileURL(path) + end);
  const frame = text
    .split("\n")
    .find((line) => FRAME.test(line) && holds(line, root, "/") && !line.includes("/node_modules/"));
  return !frame || holds(frame, file, ":");
}

/** `result.sort is not a function` means a wrong result, and `result.srot is not a function` a typo. */
function usesSomethingMissing(headline: string): boolean {
  if (/Cannot find (module|package)/.test(headline)) return true;
  if (!/^TypeError.* is not a (function|constructor)$/.test(headline)) return false;
  const method = /(?<!_import_\d+__)\.(\w+) is not a function$/.exec(headline)?.[1];
  return method === undefined || !(method in Array.prototype || method in String.prototype);
}

export function classifyFailure(raw: RawFailure): Pick<Failure, "kind" | "typo"> {
  const { text, inHook, isScaffolded } = raw;
  const headline = firstLine(text);
  const isMisspelt = MISSPELT_MATCHER.test(text) || MISSPELT_AVA_ASSERTION.test(text);
  if (isMisspelt || (UNKNOWN_NAME.test(headline) && wasRaisedInTestFile(raw))) {
    return { kind: "broken", typo: true };
  }
  // A hook may build the object under test, and then fails in code that is yet to be written.
  const usesMissing = isScaffolded && (inHook || usesSomethingMissing(headline)) && wasRaisedInTestFile(raw);
  if (usesMissing || MISUSED_LIBRARY.test(text)) return { kind: "broken" };
  if (TIMEOUT.test(headline)) return { kind: "timeout" };
  return { kind: ASSERTION.test(headline) && !inHook && !text.includes("\npanic: ") ? "assertion" : "thrown" };
}

export function isSyntaxError(text: string): boolean {
  return SYNTAX.test(text);
}
