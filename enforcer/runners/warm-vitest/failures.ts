import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { shorten } from "../../text.ts";
import type { Failure, SuiteError } from "../result.ts";
import type { RawError, RawTest } from "./protocol.ts";

const MESSAGE_LIMIT = 1500;
const VALUE_LIMIT = 300;
const ONLY_REFUSED = "`.only` is not allowed, because it hides the other tests. Remove it.";

/** The test file of a run: `root` is absolute, and `file` relative to it. */
export interface Place {
  root: string;
  file: string;
}

/** Without colours, absolute paths, or the names that Vite gives to imports. */
export function plainText(text: string, root: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(`${pathToFileURL(root).href}/`, "")
    .replaceAll(`${root}/`, "")
    .replace(/\(0 ?, __vi(?:te_ssr)?_import_\d+__\.([\w$]+)\)/g, "$1")
    .replace(/__vi(?:te_ssr)?_import_\d+__\./g, "")
    .trim();
}

function oneLine(value: unknown): string {
  const joined = String(value).replace(/,?\n\s*([\]}])/g, " $1");
  return shorten(joined.replace(/\n\s*/g, " "), VALUE_LIMIT);
}

export function describeError(error: RawError, root: string): string {
  const lines = [shorten([error.name, error.message].filter(Boolean).join(": "), MESSAGE_LIMIT)];
  // Vitest fills both with "undefined" for an assertion that compares nothing.
  const compares = [error.expected, error.actual].some((value) => value !== undefined && value !== "undefined");
  if (compares) lines.push(`Expected: ${oneLine(error.expected)}`, `Actual: ${oneLine(error.actual)}`);
  if (error.cause) lines.push(describeError(error.cause, root));
  return plainText(lines.join("\n"), root);
}

function wasRaisedInTestFile(error: RawError, { root, file }: Place): boolean {
  const frames = (error.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line));
  const first = frames.find((frame) => frame.includes(`${root}/`) && !frame.includes(`${root}/node_modules/`));
  return first?.includes(`${root}/${file}:`) ?? false;
}

/** `result.sort is not a function` tells of a wrong result, and `result.srot is not a function` of a typo. */
function callsUnknownFunction(message: string): boolean {
  if (!/ is not a (function|constructor)$/.test(message)) return false;
  const method = /(?<!_import_\d+__)\.(\w+) is not a function$/.exec(message)?.[1];
  return method === undefined || !(method in Array.prototype || method in String.prototype);
}

function isSlipOfTheTest(error: RawError, place: Place): boolean {
  const { name, message = "" } = error;
  if (message.startsWith("Invalid Chai property")) return true;
  const isUnknownName = name === "ReferenceError" || (name === "TypeError" && callsUnknownFunction(message));
  return (isUnknownName || error.code === "ERR_MODULE_NOT_FOUND") && wasRaisedInTestFile(error, place);
}

function broken(message: string): Failure {
  return { kind: "broken", message };
}

/** Why a test that has ended does not count as passed, if it does not. */
export function failureOf(test: RawTest, place: Place): Failure | undefined {
  if (test.state === "pending" || test.state === "skipped") return undefined;
  if (test.inverted) return broken("`it.fails` is not allowed, because it passes on wrong code. Use a plain test.");
  if (test.state === "passed") return undefined;

  const error = test.error ?? {};
  const original = error.message ?? "";
  const message = describeError(error, place.root);
  const isSnapshot = /^Snapshot .* mismatched/.test(original);
  if (original.includes("Unexpected .only modifier")) return broken(ONLY_REFUSED);
  if (test.failedIn === "hook") return broken(`A hook around the test failed. ${message}`);
  if (original.startsWith("expected any number of assertion")) return broken("The test never calls `expect`.");
  if (isSnapshot && !error.expected) return broken("Snapshots are not kept. State the value with `toEqual`.");
  if (isSlipOfTheTest(error, place)) return broken(message);
  if (error.name === "TestTimeoutError") return { kind: "timeout", message };
  return { kind: error.name === "AssertionError" || isSnapshot ? "assertion" : "thrown", message };
}

export function suiteErrorOf(error: RawError, { root, file }: Place): SuiteError {
  const message = describeError(error, root);
  if (message.includes("Unexpected .only modifier")) return { file, kind: "other", message: ONLY_REFUSED };
  if (error.code === "ERR_MODULE_NOT_FOUND") return { file, kind: "missing-module", message };
  const isSyntax = error.name === "SyntaxError" || /Transform failed|Parse failure|invalid JS syntax/.test(message);
  return { file, kind: isSyntax ? "syntax" : "other", message };
}
