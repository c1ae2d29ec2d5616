// The statement's examples as the judge runs them, for where no test stands for them.
import type { CaseResult } from "../judge/verification.ts";
import { indented, showPrints } from "./results.ts";
import type { Learning } from "./state.ts";

const HEADINGS = { right: "PASS", wrong: "FAIL", unjudged: "NOT JUDGED" };

export async function printsOn({ judge, session }: Learning, code: string, args: unknown[]): Promise<string> {
  return showPrints((await judge.watch(code, args, session)).prints);
}

export async function describeExamples(exercise: Learning, code: string, examples: CaseResult[]): Promise<string> {
  const parts: string[] = [];
  for (const [index, { verdict, detail, args }] of examples.entries()) {
    const text = `${detail}\n${await printsOn(exercise, code, args)}`.trimEnd();
    parts.push(`${HEADINGS[verdict]} the statement's example ${index + 1}\n${indented(text)}`);
  }
  return parts.join("\n\n");
}

/** Whether code is seen to pass the examples. Some problems cannot be judged. */
export function arePassed(examples: CaseResult[]): boolean {
  return examples.every(({ verdict }) => verdict !== "wrong") && examples.some(({ verdict }) => verdict === "right");
}
