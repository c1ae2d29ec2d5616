import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { slugOf } from "../../../enforcer/slug.ts";
import { assertPlainSignature, parseSignatures } from "../../../languages/typescript/signature.ts";
import type { Example, Problem } from "../../exercise/problem/problem.ts";
import { readValue } from "../../exercise/problem/values.ts";

const MAX_TASK_FILE_BYTES = 64 * 1024 * 1024;

/** A line of a task file in the format of mxeval's HumanEval. */
const taskSchema = z.object({
  task_id: z.string(),
  prompt: z.string(),
  description: z.string(),
  entry_point: z.string().regex(/^[A-Za-z_]\w*$/),
  test: z.string(),
});

export type EvaluationTask = z.infer<typeof taskSchema>;

export function readTasks(path: string): EvaluationTask[] {
  let lineNumber = 0;
  try {
    if (statSync(path).size > MAX_TASK_FILE_BYTES) throw new Error("it is larger than 64 MiB");
    const tasks = readFileSync(path, "utf8")
      .split("\n")
      .flatMap((line, index) => {
        lineNumber = index + 1;
        return line.trim() === "" ? [] : [taskSchema.parse(JSON.parse(line.trim()))];
      });
    if (tasks.length === 0) throw new Error("it holds no task");
    return tasks;
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? `${error.issues[0]?.path.join(".")} is missing or wrong` : messageOf(error);
    const hint = "Give JSON lines with task_id, prompt, description, entry_point and test.";
    throw new UserError(`Cannot read ${path}${lineNumber ? `, line ${lineNumber}` : ""}: ${cause}.`, hint);
  }
}

/** Python's literals as JSON writes them. Strings are left alone. */
function fromPython(text: string): string {
  const spellings: Record<string, string> = { True: "true", False: "false", None: "null", "(": "[", ")": "]" };
  return text.replace(
    /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\b(?:True|False|None)\b|[()]/g,
    (token) => spellings[token] ?? token,
  );
}

/** The calls that the description itself shows with their results. The hidden tests are never a source. */
function examplesIn({ description, entry_point }: EvaluationTask, parameters: number): Example[] {
  const call = new RegExp(
    `\\b${entry_point}\\((.*?)\\)[ \\t]*(?:\\n|#? ?(?:==>|=>|==|->|➞|=|returns|should return))[ \\t]*(.+)`,
    "g",
  );
  return [...description.matchAll(call)].flatMap(([, written = "", result = ""]) => {
    const args = readValue(fromPython(`[${written}]`))?.value;
    const expected = readValue(fromPython(result.trim()));
    return Array.isArray(args) && args.length === parameters && expected ? [{ args, expected: expected.value }] : [];
  });
}

export function problemOf(task: EvaluationTask): Problem {
  const declaration = task.prompt.trim().split("\n").at(-1) ?? "";
  const [signature] = parseSignatures(`${declaration.replace(/^const (\w+) = function\s*/, "function $1")}}`);
  if (signature?.name !== task.entry_point) {
    throw new UserError(
      `The prompt of ${task.task_id} does not end with its function's first line.`,
      "Correct the task.",
    );
  }
  assertPlainSignature(signature);
  return {
    number: 0,
    slug: slugOf(task.entry_point),
    title: task.entry_point,
    difficulty: "easy",
    statement: task.description.trim(),
    examples: examplesIn(task, signature.params.length),
    signature,
    topics: [],
  };
}
