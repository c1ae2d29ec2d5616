import { dirname } from "node:path";
import { plural, UserError } from "../../../api/basics.ts";
import {
  type CheckResult,
  check,
  checkAll,
  describeCall,
  describePassed,
  describeValue,
  type Problem,
  readProblemFor,
  type SolutionResult,
} from "../../../api/problems.ts";
import { type Line, line, type Tone } from "../../view/line.ts";
import { type CheckFlags, EXIT } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { Terminal } from "../terminal.ts";

const TONES: Record<CheckResult["status"], Tone> = { right: "good", wrong: "bad", slow: "bad", unjudged: "warning" };
const MOST_COMMAND_LENGTH = 400;

export function checkCommand(source: string | undefined, file: string | undefined, flags: CheckFlags): Promise<number> {
  if (flags.all && source === undefined) return checkWorkspace(flags);
  if (!flags.all && source !== undefined && file !== undefined) return checkOne(source, file, flags);
  throw new UserError("check takes a problem and a solution, or else --all.", "See tdd-pair check --help.");
}

async function checkOne(source: string, file: string, flags: CheckFlags): Promise<number> {
  const problem = await readProblemFor(source, file);
  const result = await interruptible((signal) => check(problem, file, { oracle: flags.oracle, signal }));

  new Terminal(flags.json).print(
    ...(problem.warnings ?? []).map((text): Line => ({ tone: "warning", text })),
    ...result.examples.map(({ verdict, detail }, index) => ({
      tone: TONES[verdict],
      text: `Example ${index + 1}: ${verdict}. ${detail}`,
    })),
    { tone: TONES[result.status], text: conclusion(problem, result, "There is no oracle; name one with --oracle.") },
  );
  if (flags.json) console.log(JSON.stringify(result));
  return result.status === "right" ? EXIT.ok : EXIT.notSolved;
}

/** The command that reopens a wrong solution, where its case is short enough to copy. */
function fixAdvice({ file, examples, verification }: SolutionResult, dir: string | undefined): Line[] {
  const failing = verification?.status === "wrong" ? verification : examples.find(({ verdict }) => verdict === "wrong");
  if (!failing) return [];
  const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  const [input, expected] = [JSON.stringify(failing.args).slice(1, -1), JSON.stringify(failing.expected)];
  // A folder may hold several languages, and a solution's path says which is meant.
  const named = /\.[jt]s$/.test(file) ? dirname(file) : file;
  const command = `tdd-pair fix ${quoted(named)} --input ${quoted(input)} --expected ${quoted(expected)}`;
  return command.length > MOST_COMMAND_LENGTH
    ? []
    : [line("plain", `  ${command}${dir ? ` --dir ${quoted(dir)}` : ""}`)];
}

async function checkWorkspace({ dir, json }: CheckFlags): Promise<number> {
  const terminal = new Terminal(json);
  function onResult(result: SolutionResult, problem?: Problem): void {
    const example = result.examples.find(({ verdict }) => verdict === result.status && verdict !== "right");
    const parts = [problem && conclusion(problem, result, "It has no oracle."), example?.detail, result.reason];
    terminal.print(
      line(result.holds ? "good" : "bad", `${result.file}: ${parts.filter(Boolean).join(" ")}`),
      ...fixAdvice(result, dir),
    );
  }
  const result = await interruptible((signal) => checkAll({ dir, signal, onResult }));
  const { solutions, skipped, status } = result;
  const count = (field: "holds" | "verified"): number => solutions.filter((solution) => solution[field]).length;
  terminal.print(
    ...skipped.map((folder) => line("warning", `${folder.dir}: Skipped. ${folder.reason}`)),
    line(
      TONES[status],
      `${plural(solutions.length, "solution")}: ${count("verified")} verified, ${solutions.length - count("holds")} failed.`,
    ),
  );
  if (json) console.log(JSON.stringify(result));
  return status === "right" ? EXIT.ok : EXIT.notSolved;
}

function conclusion(problem: Problem, { status, verification, typeErrors }: CheckResult, noOracle: string): string {
  switch (verification?.status) {
    case "passed":
      return `Right, and verified: ${describePassed(verification)}. ${verification.gap ?? ""}`.trim();
    case "wrong":
    case "unsettled": {
      const { args, actual, expected } = verification;
      const difference = `${describeCall(problem, args)} gave ${describeValue(actual)}`;
      return verification.status === "wrong"
        ? `Wrong: ${difference}; the oracle says ${describeValue(expected)}.`
        : `Not verified: ${difference}, and the oracle's fast() ${describeValue(expected)}. Its brute force cannot decide.`;
    }
    case "slow":
      return `Fails at the size limit: ${verification.detail}`;
  }
  if (typeErrors) return `Wrong: LeetCode would not compile it. ${typeErrors.join("\n")}`;
  if (status === "wrong") return "Wrong.";
  return status === "right"
    ? `Right on the examples, but not verified. ${verification?.reason ?? noOracle}`
    : "Unjudged: neither right nor wrong.";
}
