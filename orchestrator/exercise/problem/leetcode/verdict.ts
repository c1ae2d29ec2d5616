import { z } from "zod";

/** LeetCode's name for each. */
export const VERDICTS = {
  accepted: "Accepted",
  "wrong-answer": "Wrong Answer",
  "memory-limit": "Memory Limit Exceeded",
  "output-limit": "Output Limit Exceeded",
  "time-limit": "Time Limit Exceeded",
  "runtime-error": "Runtime Error",
  "compile-error": "Compile Error",
} as const;

export type VerdictName = keyof typeof VERDICTS;

export interface Verdict {
  status: VerdictName;
  /** Counts of LeetCode's test cases. */
  passed?: number;
  total?: number;
  /** As LeetCode words them, such as "3 ms". Only for an accepted solution, as are the percentiles. */
  runtime?: string;
  runtimePercentile?: number;
  memory?: string;
  memoryPercentile?: number;
  /** The compiler's or the runtime's message. */
  error?: string;
  /** As LeetCode gives it: `input` has one argument a line, and any part may be cut short. */
  failing?: { input: string; expected?: string; actual?: string };
}

const BY_CODE = new Map<number | undefined, VerdictName>([
  [10, "accepted"],
  [11, "wrong-answer"],
  [12, "memory-limit"],
  [13, "output-limit"],
  [14, "time-limit"],
  [15, "runtime-error"],
  [20, "compile-error"],
]);

// A field that does not apply is missing, null or empty, and none is worth losing the verdict over.
const text = z.string().trim().min(1).optional().catch(undefined);
const number = z.number().optional().catch(undefined);
const checkSchema = z.object({
  state: z.string(),
  status_code: number,
  status_msg: text,
  total_correct: number,
  total_testcases: number,
  status_runtime: text,
  runtime_percentile: number,
  status_memory: text,
  memory_percentile: number,
  full_compile_error: text,
  compile_error: text,
  full_runtime_error: text,
  runtime_error: text,
  last_testcase: text,
  expected_output: text,
  code_output: text,
});

/** Undefined while the judge is at work. `reason` says why there will be no verdict. */
export function verdictIn(response: unknown): Verdict | { reason: string } | undefined {
  const check = checkSchema.safeParse(response).data;
  if (!check) return { reason: "LeetCode's answer about the submission cannot be read." };
  if (check.state !== "SUCCESS" && check.state !== "FAILURE") return undefined;
  const status = BY_CODE.get(check.status_code);
  if (!status) return { reason: `LeetCode's judge failed (${check.status_msg ?? check.state}).` };
  const counts = { status, passed: check.total_correct, total: check.total_testcases };
  if (status === "accepted") {
    return {
      ...counts,
      runtime: check.status_runtime,
      runtimePercentile: check.runtime_percentile,
      memory: check.status_memory,
      memoryPercentile: check.memory_percentile,
    };
  }
  const { last_testcase: input, expected_output: expected, code_output: actual } = check;
  return {
    ...counts,
    error: check.full_compile_error ?? check.compile_error ?? check.full_runtime_error ?? check.runtime_error,
    failing: input === undefined ? undefined : { input, expected, actual },
  };
}

/** Such as "Accepted, 63 of 63 cases passed, 2 ms (beats 91%)". */
export function describeVerdict(verdict: Verdict): string {
  const { status, passed, total } = verdict;
  const measured = (amount?: string, percentile?: number): string | undefined =>
    amount && (percentile === undefined ? amount : `${amount} (beats ${Math.floor(percentile)}%)`);
  return [
    VERDICTS[status],
    passed !== undefined && total && `${passed} of ${total} cases passed`,
    measured(verdict.runtime, verdict.runtimePercentile),
    measured(verdict.memory, verdict.memoryPercentile),
  ]
    .filter(Boolean)
    .join(", ");
}
