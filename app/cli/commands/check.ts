import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { type Check, checkSolution } from "../../../orchestrator/exercise/judge/check.ts";
import { describeCall, describeValue } from "../../../orchestrator/exercise/judge/describe.ts";
import { loadProblem } from "../../../orchestrator/exercise/problem/load.ts";
import type { Problem } from "../../../orchestrator/exercise/problem/problem.ts";
import type { Line, Tone } from "../../view/lines.ts";
import { EXIT } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { Terminal } from "../terminal.ts";

export interface CheckFlags {
  oracle?: string;
  json?: boolean;
}

const TONES: Record<Check["status"], Tone> = { right: "good", wrong: "bad", slow: "bad", unjudged: "warning" };

export async function check(source: string, file: string, flags: CheckFlags): Promise<number> {
  const solution = await readCode(file, "solution");
  const problem = await loadProblem(source, { cwd: process.cwd() });
  const beside = [parse(file).name, problem.slug].map((name) => join(dirname(file), `${name}.oracle.ts`));
  const oracleFile = flags.oracle ?? beside.find(existsSync);
  const oracle = oracleFile === undefined ? undefined : await readCode(oracleFile, "oracle");
  const result = await interruptible((signal) => checkSolution(problem, solution, { oracle, signal }));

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

async function readCode(file: string, role: string): Promise<string> {
  const code = await readFile(file, "utf8").catch((error) => {
    throw new UserError(`The ${role} ${file} cannot be read (${messageOf(error)}).`, "Check its path.");
  });
  if (code.trim() !== "" && !code.includes("\0")) return code;
  throw new UserError(`The ${role} ${file} is empty, or is not UTF-8 text.`, "Save the code in it as UTF-8.");
}

function conclusion(problem: Problem, { status, verification }: Check): string {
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
