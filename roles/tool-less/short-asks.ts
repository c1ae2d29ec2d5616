// What each role is asked when its model has no tools. What changes comes last, so that the prompt cache hits.

import { fence } from "../../templates/fence.ts";
import { render } from "../../templates/render.ts";
import type { Outline } from "../ask.ts";
import type { Role } from "../card.ts";
import { driverForm, navigatorForm, reviewForm, verifierForm } from "./grammars.ts";

const EXAMPLE_LINE = /^\W*((For )?Examples?|Input)\b/i;
/** The same question gets the same test, so each attempt asks another. */
const IDEAS = ["the simplest one", "one with equal values", "one with two different values", "a typical one"];
const FAULT_CHARACTERS = 240;

/** One narrow request, and the form of its reply as a llama.cpp grammar. The gates judge the reply like any other. */
export interface ShortAsk {
  prompt: string;
  grammar: string;
}

function prompt(template: string, { statement, name }: Outline, values: object): string {
  return render(`prompts/short/${template}`, { statement: statement.trim(), name, ...values }).trim();
}

/** The statement's task and constraints. A small model that sees an example can think of no other input. */
function withoutExamples({ statement, name }: Outline): string {
  const lines = statement.split("\n");
  const isExample = (line: string): boolean => EXAMPLE_LINE.test(line) || line.includes(`${name}(`);
  const from = lines.findIndex((line, index) => index > 0 && isExample(line));
  if (from < 0) return statement.trim();
  const to = lines.findIndex((line, index) => index > from && /^\W*Constraints/i.test(line));
  const kept = [...lines.slice(0, from), ...(to < 0 ? [] : lines.slice(to))];
  return kept
    .filter((line) => !line.startsWith("```"))
    .join("\n")
    .trim();
}

function askForTest(outline: Outline): ShortAsk {
  const { name, params, message, rejections, testCount, mayFinish, untested } = outline;
  const sorting = `${outline.innerOrder ? ".map((item) => item.sort())" : ""}${outline.outerOrder ? ".sort()" : ""}`;
  // Asked in words for a new input, a small model repeats an example, and a list of tested calls makes that worse.
  const emptyCall = untested.example || message || sorting ? undefined : untested.emptyCall;
  const values = {
    example: untested.example,
    needsEdgeCase: untested.bound,
    emptyCall,
    idea: IDEAS[(testCount + rejections.length) % IDEAS.length],
    task: withoutExamples(outline),
    parameters: params.map((param) => (param.type ? `${param.name}: ${param.type}` : param.name)).join(", "),
    // The cause alone: a small model would copy the rejected test.
    fault: rejections.at(-1)?.cause,
    message,
  };
  return {
    prompt: prompt("driver", outline, values),
    grammar: driverForm(emptyCall ?? `${name}(`, sorting, testCount + 1, mayFinish),
  };
}

function askForRuling(outline: Outline): ShortAsk {
  const { openTest } = outline;
  const values = { objection: openTest?.objection, test: openTest && fence(openTest.source, "ts") };
  return { prompt: prompt("review", outline, values), grammar: reviewForm() };
}

function askForCode(outline: Outline): ShortAsk {
  const { name, stage, message, rejections, openTest, code } = outline;
  const rejection = rejections.at(-1);
  const values = {
    test: openTest && fence(openTest.source, "ts"),
    mayBeWrong: rejection && openTest?.isExample === false,
    code: stage === "refactor" && fence(code, "ts"),
    // The rejected code is not shown, only its failures.
    fault: rejection && [rejection.cause, rejection.evidence?.slice(0, FAULT_CHARACTERS)].join("\n").trim(),
    message,
  };
  return { prompt: prompt("navigator", outline, values), grammar: navigatorForm(name) };
}

function askForOracle(outline: Outline): ShortAsk {
  const { params, severalAnswers, rejections, doubt } = outline;
  const values = { fault: rejections.at(-1)?.cause ?? doubt, severalAnswers };
  return { prompt: prompt("verifier", outline, values), grammar: verifierForm(params, severalAnswers) };
}

export function shortAsk(role: Role, outline: Outline): ShortAsk | undefined {
  if (role === "verifier") return askForOracle(outline);
  // The grammars are for TypeScript only.
  if (outline.language !== "typescript") return undefined;
  if (role === "driver") return outline.stage === "ruling" ? askForRuling(outline) : askForTest(outline);
  return role === "navigator" ? askForCode(outline) : undefined;
}
