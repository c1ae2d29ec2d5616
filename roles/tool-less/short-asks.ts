// What each role is asked when its model has no tools. What changes comes last, so that the prompt cache hits.
import { isDeepStrictEqual } from "node:util";
import type { Suite, WrittenTest } from "../../languages/typescript/test-file.ts";
import { innermost, isNode } from "../../languages/value-type.ts";
import { describeCall } from "../../orchestrator/exercise/judge/describe.ts";
import { shapeOf } from "../../orchestrator/exercise/judge/shape.ts";
import { touchesBound } from "../../orchestrator/exercise/problem/constraints.ts";
import type { Problem } from "../../orchestrator/exercise/problem/problem.ts";
import {
  describeClaim,
  exampleFor,
  hasEdgeCase,
  openCriteria,
  untestedExamples,
} from "../../orchestrator/exercise/session/examples.ts";
import type { Workbench } from "../../orchestrator/exercise/session/exercise.ts";
import { fence } from "../../templates/fence.ts";
import { render } from "../../templates/render.ts";
import type { Role } from "../card.ts";
import { driverForm, navigatorForm, reviewForm, verifierForm } from "./grammars.ts";
import type { ShortAsk } from "./style.ts";

const STACK_LINE = /\n\s+at .*/g;
const EXAMPLE_LINE = /^\W*((For )?Examples?|Input)\b/i;
/** The same question gets the same test, so each attempt asks another. */
const IDEAS = ["the simplest one", "one with equal values", "one with two different values", "a typical one"];
const FAULT_CHARACTERS = 240;

function prompt(name: string, { statement, signature }: Problem, values: object): string {
  return render(`prompts/short/${name}`, { statement: statement.trim(), name: signature.name, ...values }).trim();
}

/** Only the first line of a rejection: the rest quotes the rejected code, which a small model would copy. */
function lastFault({ session }: Workbench, role: Role): string | undefined {
  return session.journal.state.rejections[role]?.at(-1)?.fault.split("\n")[0];
}

/** A call with empty arrays, where the constraints allow it and no test has made it. */
function untestedEmptyCall(problem: Problem, { tests }: Suite): string | undefined {
  const args = problem.examples[0]?.args ?? [];
  const emptied = args.map((value) => (Array.isArray(value) ? [] : value));
  const isTested = tests.some(({ inputs }) => inputs.some((input) => isDeepStrictEqual(input, emptied)));
  if (isTested || !args.some(Array.isArray) || !touchesBound(problem, emptied)) return undefined;
  return describeCall(problem, emptied);
}

/** The statement's task and constraints. A small model that sees an example can think of no other input. */
function withoutExamples({ statement, signature }: Problem): string {
  const lines = statement.split("\n");
  const isExample = (line: string): boolean => EXAMPLE_LINE.test(line) || line.includes(`${signature.name}(`);
  const from = lines.findIndex((line, index) => index > 0 && isExample(line));
  if (from < 0) return statement.trim();
  const to = lines.findIndex((line, index) => index > from && /^\W*Constraints/i.test(line));
  const kept = [...lines.slice(0, from), ...(to < 0 ? [] : lines.slice(to))];
  return kept
    .filter((line) => !line.startsWith("```"))
    .join("\n")
    .trim();
}

async function askForTest(bench: Workbench): Promise<ShortAsk> {
  const { problem } = bench;
  const { cycles, message, rejections } = bench.session.journal.state;
  const suite = await bench.suite();
  const [example] = untestedExamples(problem, suite);
  const mayEnd = openCriteria(problem, suite, cycles.length).length === 0;
  const hasBounds = touchesBound(problem, problem.examples[0]?.args ?? []) !== undefined;
  // Asked in words for a new input, a small model repeats an example, and a list of tested calls makes that worse.
  const emptyCall = example || message ? undefined : untestedEmptyCall(problem, suite);
  const values = {
    example: example && describeClaim(problem, { args: example.args, answer: example.expected }),
    finished: mayEnd && !message,
    // Where no bound is stated, a small model's "smallest input" is one for which the statement has no answer.
    needsEdgeCase: hasBounds && !hasEdgeCase(problem, suite),
    emptyCall,
    idea: IDEAS[(suite.tests.length + (rejections.driver?.length ?? 0)) % IDEAS.length],
    task: withoutExamples(problem),
    parameters: problem.signature.params.map(({ name, type }) => (type ? `${name}: ${type}` : name)).join(", "),
    fault: lastFault(bench, "driver"),
    message,
  };
  const callStart = emptyCall ?? `${problem.signature.name}(`;
  return { prompt: prompt("driver", problem, values), grammar: driverForm(callStart, suite.tests.length + 1, mayEnd) };
}

async function openTest(bench: Workbench): Promise<WrittenTest | undefined> {
  const { cycle } = bench.session.journal.state;
  return (await bench.suite()).tests.findLast(({ name }) => cycle?.test.name.endsWith(name));
}

async function askForReview(bench: Workbench): Promise<ShortAsk> {
  const test = await openTest(bench);
  const objection = bench.session.journal.state.cycle?.disputes.at(-1);
  const values = { objection, test: test && fence(test.source, "ts") };
  return { prompt: prompt("review", bench.problem, values), grammar: reviewForm() };
}

async function askForCode(bench: Workbench): Promise<ShortAsk> {
  const { problem } = bench;
  const { stage, message, rejections } = bench.session.journal.state;
  const test = await openTest(bench);
  const rejection = rejections.navigator?.at(-1);
  const values = {
    test: test && fence(test.source, "ts"),
    mayBeWrong: rejection && test?.claims.some((claim) => !exampleFor(problem, claim)),
    code: stage === "refactor" && fence(await bench.read("implementation"), "ts"),
    // The rejected code is not shown, so the failures have to speak for it.
    fault: rejection?.fault.replace(STACK_LINE, "").slice(0, FAULT_CHARACTERS),
    message,
  };
  return { prompt: prompt("navigator", problem, values), grammar: navigatorForm(problem.signature.name) };
}

function askForOracle(bench: Workbench): ShortAsk {
  const { problem } = bench;
  const { severalAnswers } = shapeOf(problem);
  const values = {
    fault: lastFault(bench, "verifier") ?? bench.session.journal.state.oracle.doubts.at(-1)?.reason,
    severalAnswers,
  };
  return {
    prompt: prompt("verifier", problem, values),
    grammar: verifierForm(problem.signature.params, severalAnswers),
  };
}

/** Classes, nodes and arguments changed in place need the helpers and explanations of the full prompts. */
function isPlainFunction(problem: Problem): boolean {
  const { harness, params, answer } = shapeOf(problem);
  return harness === "plain" && ![...params, answer].map(innermost).some(isNode);
}

export async function shortAskFor(bench: Workbench, role: Role): Promise<ShortAsk | undefined> {
  if (!isPlainFunction(bench.problem)) return undefined;
  switch (role) {
    case "driver":
      return bench.session.journal.state.stage === "dispute" ? askForReview(bench) : askForTest(bench);
    case "navigator":
      return askForCode(bench);
    case "verifier":
      return askForOracle(bench);
    default:
      return undefined;
  }
}
