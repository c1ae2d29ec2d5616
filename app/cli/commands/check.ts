import {
  type CheckResult,
  check,
  describeCall,
  describeValue,
  type Problem,
  readProblem,
} from "../../../api/problems.ts";
import type { Line, Tone } from "../../view/line.ts";
import { EXIT } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { Terminal } from "../terminal.ts";

export interface CheckFlags {
  oracle?: string;
  json?: boolean;
}

const TONES: Record<CheckResult["status"], Tone> = { right: "good", wrong: "bad", slow: "bad", unjudged: "warning" };

export async function checkCommand(source: string, file: string, flags: CheckFlags): Promise<number> {
  const problem = await readProblem(source);
  const result = await interruptible((signal) => check(problem, file, { oracle: flags.oracle, signal }));

  new Terminal(flags.json).print(
    ...(problem.warnings ?? []).map((text): Line => ({ tone: "warning", text })),
    ...result.examples.map(({ verdict, detail }, index) => ({
      tone: TONES[verdict],
      text: `Example ${index + 1}: ${verdict}. ${detail}`,
    })),
    { tone: TONES[result.status], text: conclusion(problem, result) },
  );
  if (flags.json) console.log(JSON.stringify(result));
  return result.status === "right" ? EXIT.ok : EXIT.notSolved;
}

function conclusion(problem: Problem, { status, verification }: CheckResult): string {
  switch (verification?.status) {
    case "passed":
      return `Right, and verified on ${verification.samples} samples; the largest input took ${verification.largestMs} ms.`;
    case "wrong": {
      const { args, actual, expected } = verification;
      return `Wrong: ${describeCall(problem, args)} gave ${describeValue(actual)}; the oracle says ${describeValue(expected)}.`;
    }
    case "slow":
      return `Fails at the size limit: ${verification.detail}`;
  }
  if (status === "wrong") return "Wrong.";
  const reason = verification?.reason ?? "There is no oracle; name one with --oracle.";
  return status === "right"
    ? `Right on the examples, but not verified. ${reason}`
    : "Unjudged: neither right nor wrong.";
}
