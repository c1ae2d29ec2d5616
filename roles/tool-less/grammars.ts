// The forms of short replies, in llama.cpp's GBNF. They fix the layout; what goes into it is the model's own.
import type { Outline } from "../ask.ts";

type Params = Outline["params"];

const literal = JSON.stringify;

// Only indented lines are free, so a reply cannot wander off into a second test or a usage example.
const BLOCK_RULES = String.raw`
rest ::= [^\n]+ "\n"
body ::= ("  " rest "\n"?)+
reason ::= [^\n]+`;

function grammar(root: string): string {
  return `root ::= ${root}${BLOCK_RULES}`;
}

function inFence(code: string): string {
  return `${literal("```ts\n")} ${code} ${literal("```")}`;
}

function handoff(...nextSteps: string[]): string {
  return `${literal("## HANDOFF\nNext step: ")} (${nextSteps.join(" | ")})`;
}

function exportedFunction(name: string): string {
  return `${literal(`export function ${name}(`)} rest body ${literal("}\n")}`;
}

const GAP = literal("\n\n");
const DISPUTE = `${literal("DISPUTE - ")} reason`;

/** The number keeps names apart, as small models give every test the same. With `mayEnd`, a HANDOFF alone will do. */
export function driverForm(callStart: string, sorting: string, testNumber: number, mayEnd: boolean): string {
  // A small model does not think of sorting, and a test that fixes a free order is refused.
  const sorted = String.raw`[^\n]+ ${literal(`)${sorting}).toEqual([`)} [^\n]* ${literal(`]${sorting});\n`)}`;
  const test = String.raw`"it('case ${testNumber}:" (" " [a-zA-Z0-9]+){1,5} "', () => {\n  expect(" ${literal(callStart)} ${sorting ? sorted : "rest"} "});\n"`;
  const withTest = `${inFence(test)} ${GAP} ${handoff(literal("make it pass"))}`;
  return grammar(mayEnd ? `${withTest} | ${handoff(literal("DONE"), DISPUTE)}` : withTest);
}

export function navigatorForm(name: string): string {
  return grammar(`${inFence(exportedFunction(name))} ${GAP} ${handoff(literal("ready for next test"), DISPUTE)}`);
}

/** A function that gives each parameter a value and returns their list, which small models forget to wrap. */
function inputMaker(head: string, params: Params, arrayValue: string): string {
  const values = params.map(
    ({ name, type }) => `${literal(`  const ${name} =`)} ${type.endsWith("[]") ? arrayValue : "rest"}`,
  );
  const ending = `  return [${params.map(({ name }) => name).join(", ")}];\n}\n`;
  return [literal(`\nexport function ${head} {\n`), ...values, literal(ending)].join(" ");
}

export function verifierForm(params: Params, severalAnswers: boolean): string {
  // Left to itself, a small model fills each sample with one constant.
  const drawnArray = '" Array.from({ length: int(" [0-9] ", " [0-9] ") }, () =>" rest';
  const parts = [
    exportedFunction("solve"),
    inputMaker("sample(int)", params, drawnArray),
    inputMaker("largest()", params, "rest"),
  ];
  if (severalAnswers) parts.push(literal("\n"), exportedFunction("accepts"));
  return grammar(inFence(parts.join(" ")));
}

export function reviewForm(): string {
  return grammar(`${handoff(literal("KEEP - "), literal("WITHDRAW - "))} reason`);
}

export function screenerForm(): string {
  const verdict = `${literal("Verdict: ")} (${literal("show")} | ${literal("withhold\nOffence: ")} reason)`;
  return grammar(`${literal("## HANDOFF\n")} ${verdict}`);
}
