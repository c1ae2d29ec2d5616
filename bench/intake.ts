// Measures intake on stored LeetCode responses, one a line: node bench/intake.ts FILE.jsonl[.gz]
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { lint } from "markdownlint/sync";
import { messageOf } from "../enforcer/errors.ts";
import { stubOf } from "../languages/typescript/scaffold.ts";
import { whyUnjudgeable } from "../orchestrator/exercise/judge/shape.ts";
import { type LeetCodeQuestion, problemOf, questionIn } from "../orchestrator/exercise/problem/leetcode/question.ts";
import type { Problem } from "../orchestrator/exercise/problem/problem.ts";
import { MARKDOWN_RULES, readmeOf } from "../orchestrator/exercise/problem/readme.ts";

const TARGET = 0.99;

/** The counts come from the HTML, and not from the code that is measured. */
function faultsOf(problem: Problem, html: string): string[] {
  const text = html.replace(/<[^>]*>|&nbsp;/g, "");
  const outputs = text.slice(Math.max(0, text.search(/Example( 1)?:/))).match(/^\s*Output\b/gm)?.length ?? 0;
  const readme = readmeOf(problem);
  const findings = lint({ strings: { readme }, config: MARKDOWN_RULES, noInlineConfig: true }).readme ?? [];
  const lostPowers = [...html.matchAll(/(\d)<sup>(\d+)<\/sup>/g)].filter(([, a, b]) => !readme.includes(`${a}^${b}`));
  stubOf(problem);
  return [
    ...(outputs === problem.examples.length ? [] : [`${problem.examples.length} of ${outputs} examples`]),
    ...findings.map(({ ruleNames, lineNumber }) => `${ruleNames[0]} on line ${lineNumber}`),
    ...lostPowers.map(([power]) => `lost ${power}`),
  ];
}

function freeAlgorithmProblems(path: string): LeetCodeQuestion[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
  const questions = lines.map((line, index) => questionIn(JSON.parse(line), `line ${index + 1}`));
  return questions.filter(({ isPaidOnly, categoryTitle }) => !isPaidOnly && categoryTitle === "Algorithms");
}

const [path] = process.argv.slice(2);
if (!path) {
  console.error("Usage: node bench/intake.ts FILE.jsonl[.gz]");
  process.exit(2);
}
const questions = freeAlgorithmProblems(path);
let [whole, judgeable] = [0, 0];
for (const question of questions) {
  const report = (text: string): void => console.log(`${question.questionFrontendId}: ${text}`);
  try {
    const problem = await problemOf(question);
    const faults = faultsOf(problem, question.content ?? "");
    const reason = whyUnjudgeable(problem);
    if (faults.length > 0) report(faults.join("; "));
    else whole++;
    if (reason) report(`unjudged. ${reason}`);
    else judgeable++;
  } catch (error) {
    report(messageOf(error));
  }
}
console.log(`${whole} of ${questions.length} give every example and a clean README; ${judgeable} have a known shape.`);
process.exitCode = whole / questions.length >= TARGET ? 0 : 1;
