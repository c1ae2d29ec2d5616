// Kinds of problem that are no call of a function on plain values. Their examples are not at fault.
import { UserError } from "../../../enforcer/errors.ts";
import type { Signature } from "../../../languages/signature.ts";

const STANDARD_INPUT = new RegExp(
  [
    /\bstandard (?:input|output)\b|\bstd(?:in|out)\b|\b(?:time|memory) limit per test\b/,
    /\b(?:first|only|single|one) (?:input )?line (?:of (?:the |each )?(?:input|test case) )?(?:will )?(?:contain|hold|consist|ha[sv]|give|with)/,
    /\b(?:next|following) \S+ lines\b|\blines? of (?:the )?input\b|\binput (?:consists of|is|has|contains) (?:\w+ ){1,2}lines?\b/,
    /^\W{0,24}(?:input|output) (?:format|specification)\b[\s\S]*\bprint\b|^\W{0,24}output\W{0,24}print\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "im",
);
/** A function's example names its values, or writes them as JSON. */
const CALL_INPUT = /\binput[\s:*_`\\]*(?:text\n)?(?:[\w\\[\]]+[`*]* *=|["[{])/i;

export function assertNotOnStandardInput(statement: string, name: string): void {
  if (CALL_INPUT.test(statement) || !STANDARD_INPUT.test(statement)) return;
  throw new UserError(
    `${name} is a problem on standard input and output. Such problems are not supported.`,
    "Restate it as a function: add a signature, and write each example as `Input: scores = [5,1]` and `Output: [10,2]`.",
  );
}

/** Whether it takes or returns a function or a promise. */
export function passesCode(signature: Signature): boolean {
  return /=>|\b(?:Function|Promise|Generator)\b/.test(JSON.stringify(signature));
}

export function codeRefusal(name: string): UserError {
  return new UserError(
    `${name} is a problem whose input is code, such as a function or a series of calls to one. Such problems are not supported.`,
    "Choose a problem whose inputs and outputs are plain values.",
  );
}
