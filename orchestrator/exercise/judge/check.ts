import type { Problem } from "../problem/problem.ts";
import { type CaseResult, Judge, type Verification } from "./judge.ts";

export interface Check {
  status: "right" | "wrong" | "slow" | "unjudged";
  verified: boolean;
  examples: CaseResult[];
  verification?: Verification;
}

const LARGEST_INPUT_LIMIT_MS = 2000;

/** Judges one solution: on the examples and, given an oracle, by full verification. */
export async function checkSolution(
  problem: Problem,
  solution: string,
  { oracle, signal }: { oracle?: string; signal?: AbortSignal },
): Promise<Check> {
  const judge = new Judge(problem);
  try {
    const examples = await judge.examples(solution, { oracle, signal });
    const has = (verdict: CaseResult["verdict"]): boolean => examples.some((result) => result.verdict === verdict);
    if (has("wrong")) return { status: "wrong", verified: false, examples };
    const onExamples = has("unjudged") ? "unjudged" : "right";
    if (!oracle) return { status: onExamples, verified: false, examples };
    const verification = await judge.verify(solution, oracle, { signal, timeoutMs: LARGEST_INPUT_LIMIT_MS });
    const status = { passed: "right", wrong: "wrong", slow: "slow", unusable: onExamples } as const;
    return { status: status[verification.status], verified: verification.status === "passed", examples, verification };
  } finally {
    await judge.close();
  }
}
