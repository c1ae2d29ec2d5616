import { onTestFinished } from "vitest";
import { loadLanguage } from "../../../../languages/registry.ts";
import { Judge } from "../../../../orchestrator/exercise/judge/judge.ts";
import type { Problem } from "../../../../orchestrator/exercise/problem/problem.ts";

function callable(text: string) {
  const [, name = "", list = "", returns = "void"] = /^(\w+)\((.*)\)(?:: (.+))?$/.exec(text) ?? [];
  const params = list
    .split(", ")
    .filter(Boolean)
    .map((param) => ({ name: param.split(": ")[0], type: param.split(": ")[1] }));
  return { name, params, returns };
}

/** A list of signatures is a class: its constructor, then its methods. */
export function problem(signature: string | string[], statement: string, ...examples: [unknown[], unknown][]): Problem {
  const [entry, ...methods] = [signature].flat().map(callable);
  return {
    number: 0,
    slug: "sample",
    title: "Sample",
    difficulty: "easy",
    topics: [],
    statement,
    examples: examples.map(([args, expected]) => ({ args, expected })),
    signature: methods.length > 0 ? { kind: "class", ...entry, methods } : { kind: "function", ...entry },
  };
}

const typescript = await loadLanguage("typescript");
export const openJudge = (subject: Problem) => new Judge(subject, typescript, typescript);

export function judgeOf(subject: Problem): Judge {
  const judge = openJudge(subject);
  onTestFinished(() => judge.close());
  return judge;
}

export const repeats = problem(
  "countRepeats(ids: number[]): number",
  "Count the ids that were seen before.\n\n**Constraints:**\n\n- `1 <= ids.length <= 2 * 10^5`\n- `0 <= ids[i] <= 10^6`",
  [[[4, 4, 5]], 1],
  [[[1, 2]], 0],
);
export const REPEATS = "export function countRepeats(ids: number[]): number { return ids.length - new Set(ids).size; }";

export function repeatsOracle(parts: Record<string, string> = {}): string {
  const { solve, sample, largest } = {
    solve: "ids.filter((id, i) => ids.indexOf(id) < i).length",
    sample: "[Array.from({ length: int(1, 8) }, () => int(0, 5))]",
    largest: "[Array.from({ length: 200000 }, (_, i) => i)]",
    ...parts,
  };
  return `export const solve = (ids: number[]) => ${solve};
    export const sample = (int) => ${sample};
    export const largest = () => ${largest};`;
}
