import { join } from "node:path";
import { shorten } from "../../text.ts";
import { classifyFailure, isSyntaxError, plainOutput } from "../failures.ts";
import type { Failure, SuiteError } from "../result.ts";
import type { Progress, TestLocation } from "../run-record.ts";
import type { RawError, RawTest, RunEvent } from "./protocol.ts";

const MESSAGE_LIMIT = 1500;
const VALUE_LIMIT = 300;
const FRAME = /^ +at (?:[^/\n]* \()?(\/.+):(\d+):\d+\)?$/gm;
const ONLY_REFUSED = "`.only` is not allowed, because it hides the other tests. Remove it.";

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
  return plainOutput(lines.join("\n"), root);
}

/** The innermost call in the workspace's own files. */
function originOf({ stack = "" }: RawError, root: string): Pick<Failure, "at"> {
  const [, file, line] = [...stack.matchAll(FRAME)].find(([, path]) => path?.startsWith(`${root}/`)) ?? [];
  return file ? { at: { file: file.slice(root.length + 1), line: Number(line) } } : {};
}

function broken(message: string): Failure {
  return { kind: "broken", message };
}

/** Why a test that has ended does not count as passed, if it does not. */
function failureOf(test: RawTest, place: TestLocation): Failure | undefined {
  if (test.state === "pending" || test.state === "skipped") return undefined;
  if (test.inverted) return broken("`it.fails` is not allowed, because it passes on wrong code. Use a plain test.");
  if (test.state === "passed") return undefined;

  const error = test.error ?? {};
  const original = error.message ?? "";
  const message = describeError(error, place.root);
  const inHook = test.failedIn === "hook";
  if (original.includes("Unexpected .only modifier")) return broken(ONLY_REFUSED);
  if (!inHook && original.startsWith("expected any number of assertion"))
    return broken("The test never calls `expect`.");
  if (/^Snapshot .* mismatched/.test(original) && !error.expected) {
    return broken("Snapshots are not kept. State the value with `toEqual`.");
  }
  const { root, file } = place;
  const text = `${error.name}: ${original}\n${error.stack ?? ""}`;
  const kind = classifyFailure({ root, file: join(root, file), text, inHook, isScaffolded: true });
  return {
    ...kind,
    ...originOf(error, root),
    message: inHook ? `A hook around the test failed. ${message}` : message,
  };
}

function suiteErrorOf(error: RawError, { root, file }: TestLocation): SuiteError {
  const message = describeError(error, root);
  if (message.includes("Unexpected .only modifier")) return { file, kind: "other", message: ONLY_REFUSED };
  if (error.code === "ERR_MODULE_NOT_FOUND") return { file, kind: "missing-module", message };
  return { file, kind: isSyntaxError(message) ? "syntax" : "other", message, ...originOf(error, root) };
}

export function progressOf(event: RunEvent, place: TestLocation): Progress {
  if (event.type === "errors") return { ...event, errors: event.errors.map((error) => suiteErrorOf(error, place)) };
  if (event.type !== "tests") return event;
  const tests = event.tests.map((test) => {
    const { id, name, state, meta } = test;
    const failure = failureOf(test, place);
    const status = state === "pending" ? ("unfinished" as const) : state;
    return {
      id,
      name,
      ...(meta !== undefined && { meta }),
      ...(failure ? { status: "failed" as const, failure } : { status }),
    };
  });
  return { type: "tests", tests };
}
