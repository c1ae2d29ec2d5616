import { UserError } from "../../../enforcer/errors.ts";
import { plural } from "../../../enforcer/text.ts";
import { describeCall, describeValue } from "../judge/describe.ts";
import { shapeOf, whyUnjudgeable } from "../judge/shape.ts";
import { violations } from "../problem/constraints.ts";
import { cleanText } from "../problem/parse.ts";
import { readInput } from "../session/reported-case.ts";
import { showPrints } from "./results.ts";
import type { Learning } from "./state.ts";

async function describeOwnRun(exercise: Learning, args: unknown[]): Promise<string> {
  const { problem, judge, session } = exercise;
  const { prints, answer, fault, timedOut } = await judge.watch(exercise.read("implementation"), args, session);
  const verb = shapeOf(problem).style === "in-place" ? "left its input as" : "gave";
  const [constraint] = violations(problem, args);
  return [
    showPrints(prints),
    `${describeCall(problem, args)} ${fault ?? `${verb} ${describeValue(answer)}`}`,
    timedOut && "Look for an endless loop, or an algorithm that is too slow.",
    constraint &&
      `This input breaks the constraint "${constraint.replace(/\.$/, "")}", so your code need not handle it.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Arguments, or `example` and its number. */
function inputIn({ problem }: Learning, text: string): unknown[] {
  const number = /^example\s*(\d+)$/i.exec(text)?.[1];
  if (number === undefined) return readInput(problem, text);
  const example = problem.examples[Number(number) - 1];
  if (example) return example.args;
  throw new UserError(
    `There is no example ${number}.`,
    `The statement has ${plural(problem.examples.length, "example")}.`,
  );
}

/** Runs the learner's saved code on their own arguments, and words its prints and its answer, or what is wrong. */
export async function runOwnInput(exercise: Learning, args: string): Promise<string> {
  const reason = whyUnjudgeable(exercise.problem);
  if (reason) return `\`run\` cannot call your code. ${reason} Try your input in a test instead.`;
  try {
    return await describeOwnRun(exercise, inputIn(exercise, cleanText(args).trim()));
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
