// The statement's examples as the judge runs them, for where no test stands for them.
import type { CaseResult } from "../judge/verification.ts";
import { indented, LINES_SHARED, showPrints } from "./results.ts";
import type { Learning } from "./state.ts";

const HEADINGS = { right: "PASS", wrong: "FAIL", unjudged: "NOT JUDGED" };

export async function printsOn(
  { judge, session }: Learning,
  code: string,
  args: unknown[],
  most?: number,
): Promise<string> {
  return showPrints((await judge.watch(code, args, session)).prints, "Printed:", most);
}

/** While one fails, only the failing ones show their prints. */
export async function describeExamples(exercise: Learning, code: string, examples: CaseResult[]): Promise<string> {
  const wrong = examples.filter(({ verdict }) => verdict === "wrong");
  const shown = wrong.length > 0 ? wrong : examples;
  const most = Math.ceil(LINES_SHARED / shown.length);
  const parts: string[] = [];
  for (const [index, example] of examples.entries()) {
    const { verdict, detail, args } = example;
    const prints = await printsOn(exercise, code, args, most);
    const text = `${detail}\n${shown.includes(example) ? prints : prints && "It printed too."}`.trimEnd();
    parts.push(`${HEADINGS[verdict]} the statement's example ${index + 1}\n${indented(text)}`);
  }
  return parts.join("\n\n");
}

/** Whether code is seen to pass the examples. Some problems cannot be judged. */
export function arePassed(examples: CaseResult[]): boolean {
  return examples.every(({ verdict }) => verdict !== "wrong") && examples.some(({ verdict }) => verdict === "right");
}

/** For the summary, if the finished code prints on an example. */
export async function remarkOnPrints(exercise: Learning): Promise<string | undefined> {
  if (exercise.state.gaveUp) return undefined;
  const code = exercise.read("implementation");
  for (const { args } of exercise.problem.examples)
    if (await printsOn(exercise, code, args))
      return "Your solution still prints. Take that out before you submit it anywhere.";
  return undefined;
}
