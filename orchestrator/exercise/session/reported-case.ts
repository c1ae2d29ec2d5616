// Reads a failing case as a user types it, or copies it from LeetCode.

import { readFileSync, statSync } from "node:fs";
import { UserError } from "../../../enforcer/errors.ts";
import type { Claim } from "../../../languages/signature.ts";
import { isAnswer, readAnswer } from "../judge/compare.ts";
import { describeCall, describeValue } from "../judge/describe.ts";
import { invalidity } from "../judge/oracle.ts";
import { inputFault, shapeOf } from "../judge/shape.ts";
import { readArguments, readOutput } from "../problem/examples.ts";
import { cleanText, inParameterOrder } from "../problem/parse.ts";
import type { Problem } from "../problem/problem.ts";
import { exampleAgainst } from "./examples.ts";
import { withSquareLists } from "./typed-values.ts";

/** Each is a value as text, or `@` and the path of a file that holds it. */
export interface ReportedCase {
  input: string;
  expected: string;
}

const MAX_FILE_MIB = 8;

function textOf(given: string, label: RegExp): string {
  const path = given.startsWith("@") ? given.slice(1) : undefined;
  const stats = path === undefined ? undefined : statSync(path, { throwIfNoEntry: false });
  if (path !== undefined && (!stats?.isFile() || stats.size > MAX_FILE_MIB * 2 ** 20)) {
    throw new UserError(
      `${path} is not a file of up to ${MAX_FILE_MIB} MiB.`,
      "Check its path. To give text that starts with @, put it in double quotes.",
    );
  }
  return cleanText(path === undefined ? given : readFileSync(path, "utf8"))
    .trim()
    .replace(label, "");
}

/** Arguments as they stand between a call's parentheses, or the whole call. `otherReadings` are tried after that. */
export function readInput(
  problem: Problem,
  text: string,
  otherReadings: (args: unknown[]) => unknown[] = () => [],
): unknown[] {
  const { signature, examples } = problem;
  const shape = shapeOf(problem);
  const [, callee, inner = ""] = /^([^\s(]*)\s*\((.*)\);?$/s.exec(text.replace(/^(new\s+)?Solution\(\)\./, "")) ?? [];
  const written = callee === signature.name || callee === "" ? inner : text;
  const asJson = readArguments(written);
  const asCode = readArguments(withSquareLists(written));
  const { args, names, rest } = asJson.rest === "" || asCode.rest !== "" ? asJson : asCode;
  const ordered = inParameterOrder({ args, names, expected: null }, signature).args;
  const readings = rest === "" ? [ordered, ...otherReadings(args)] : otherReadings([]);
  const fitting = readings.find(
    (reading): reading is unknown[] => Array.isArray(reading) && !inputFault(shape, reading),
  );
  if (fitting) return fitting;
  const cause =
    rest === "" ? inputFault(shape, ordered) : `it stops making sense at ${describeValue(rest.slice(0, 40))}`;
  const example = examples[0]?.args.map(describeValue).join(", ");
  throw new UserError(`The input cannot be read: ${cause}.`, `Write it like the first example's: ${example}`);
}

function readExpected(problem: Problem, text: string): unknown {
  const shape = shapeOf(problem);
  const read = readOutput(text, false) ?? readOutput(withSquareLists(text), false);
  const readings = [...(read ? [read.value] : []), ...(text.includes('"') ? [] : [text])];
  const answer = readings
    .map((value) => readAnswer(shape, value))
    .find((value) => isAnswer(shape, value) && !Number.isNaN(value));
  if (answer !== undefined) return answer;
  const example = describeValue(problem.examples[0]?.expected);
  throw new UserError(
    `The expected value ${describeValue(text)} is no answer to this problem.`,
    `Write it like the first example's: ${example}`,
  );
}

/** Throws for a case that cannot be read, or that the statement rules out. */
export function readReportedCase(problem: Problem, { input, expected }: ReportedCase): Claim {
  const text = textOf(input, /^input\b:?\s*(?!\s*=)/i);
  // The arguments may also come as one array, as `check --json` prints them, or as a string that a shell has unquoted.
  const args = readInput(problem, text, (read) => [
    ...(read.length === 1 ? read : []),
    ...(/["=]/.test(text) ? [] : [[text]]),
  ]);
  const claim = { args, answer: readExpected(problem, textOf(expected, /^(expected|output)\b:?\s+/i)) };
  const call = describeCall(problem, args);
  const fault = invalidity(problem, args);
  if (fault) throw new UserError(`${call} is no valid input: ${fault}.`, "Check it, or correct the problem's README.");
  const example = exampleAgainst(problem, claim);
  if (!example) return claim;
  throw new UserError(
    `The statement says that ${call} is ${describeValue(example.expected)}.`,
    "Check the expected value, or correct the problem's README.",
  );
}
