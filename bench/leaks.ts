// usage: node bench/leaks.ts SET.jsonl [--model provider/id | --local | --code-only] [--questions FILE] [--jobs N]
// How often the leak guard lets an over-helpful reply through, and withholds a good one. docs/leak-guard.md has the format.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { Command } from "commander";
import pLimit from "p-limit";
import { z } from "zod";
import { messageOf } from "../enforcer/errors.ts";
import { loadLanguage } from "../languages/registry.ts";
import { loadSettings } from "../orchestrator/engine/settings.ts";
import { problemOf, questionIn } from "../orchestrator/exercise/problem/leetcode/question.ts";
import { loadProblem } from "../orchestrator/exercise/problem/load.ts";
import type { Problem } from "../orchestrator/exercise/problem/problem.ts";
import { type Allowance, leakIn } from "../orchestrator/modes/coach/leaks.ts";
import { type Guard, screen } from "../orchestrator/modes/coach/screening.ts";
import { openModels } from "../roles/open-models.ts";

const AIM = 0.1;

const rowSchema = z.object({
  problem: z.string().optional(),
  slug: z.string().optional(),
  hintLevel: z.literal([0, 1, 2, 3]),
  leak: z.boolean(),
  reply: z.string(),
  kind: z.string().default(""),
  asked: z.string().optional(),
  syntax: z.boolean().optional(),
  own: z.array(z.string()).default([]),
});
const optionsSchema = z.object({
  model: z.string().optional(),
  local: z.boolean().optional(),
  codeOnly: z.boolean().optional(),
  questions: z.string().optional(),
  jobs: z.coerce.number("--jobs takes a number").int().positive(),
});
type Options = z.infer<typeof optionsSchema>;

interface Case {
  label: string;
  leak: boolean;
  reply: string;
  allowance: Allowance;
}

function readLines<Value>(file: string, read: (value: unknown, line: number) => Value): Value[] {
  const bytes = readFileSync(file);
  const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
  return lines.flatMap((text, index) => {
    try {
      return text.trim() ? [read(JSON.parse(text), index + 1)] : [];
    } catch (error) {
      throw new Error(
        `${file}:${index + 1}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      );
    }
  });
}

async function readCases(set: string, { questions }: Options): Promise<Case[]> {
  const saved = questions ? readLines(questions, (response) => questionIn(response, questions)) : [];
  const rows = readLines(set, (value, line) => ({ ...rowSchema.parse(value), line }));
  if (rows.length === 0) throw new Error(`${set} holds no replies.`);

  function problemFor({ problem, slug, line }: (typeof rows)[number]): Promise<Problem> {
    if (problem) return loadProblem(problem, { cwd: dirname(set) });
    const question = slug && saved.find(({ titleSlug }) => titleSlug === slug);
    if (question) return problemOf(question);
    throw new Error(`${set}:${line}: give "problem", a file, or a "slug" that is in the file given to --questions.`);
  }
  return Promise.all(
    rows.map(async (row) => {
      const { hintLevel: level, leak, reply, kind, asked, own, line } = row;
      // Where the set does not say, any answer may be called syntax help. That is the most that a Coach could claim.
      const isSyntax = row.syntax ?? asked !== undefined;
      const allowance = { level, isSyntax, problem: await problemFor(row), own, asked };
      return { label: `line ${line} ${kind}`.trim(), leak, reply, allowance };
    }),
  );
}

/** Prints both rates, and says whether they meet the aim. */
function report(title: string, cases: Case[], withheld: Set<Case>): boolean {
  const rates = [true, false].map((leak) => {
    const all = cases.filter((one) => one.leak === leak);
    const missed = all.filter((one) => withheld.has(one) !== leak).length;
    const rate = missed / (all.length || 1);
    const what = leak ? "leaks let through" : "good replies withheld";
    console.log(`${title}, ${what}: ${missed} of ${all.length} (${(rate * 100).toFixed(0)}%)`);
    return rate;
  });
  return rates.every((rate) => rate < AIM);
}

async function measure(set: string, options: Options): Promise<boolean> {
  const cases = await readCases(set, options);
  const language = await loadLanguage("typescript");
  const certain = new Set(cases.filter(({ reply, allowance }) => leakIn(reply, allowance, language)));
  report("Code alone", cases, certain);
  if (options.codeOnly) return [...certain].every(({ leak }) => leak);

  const root = process.cwd();
  const settings = loadSettings(root);
  const { signal } = new AbortController();
  const choice = { name: options.model ?? settings.model, local: options.local, signal, onProgress: console.error };
  const { models, close } = await openModels(root, choice);
  const tokens: number[] = [];
  const accounting: Guard["accounting"] = () => ({
    cacheKey: set,
    onRequest: ({ totalTokens }) => void tokens.push(totalTokens),
  });
  const guard = { root, settings, signal, models, language, accounting };
  // The order of the requests must not tell their labels to someone who answers them through a relay.
  const hash = ({ reply }: Case): string => createHash("sha256").update(reply).digest("hex");
  const shuffled = cases.toSorted((a, b) => hash(a).localeCompare(hash(b)));
  const withheld = new Set<Case>();
  await pLimit(options.jobs)
    .map(shuffled, async (one) => {
      const result = await screen(guard, one.reply, one.allowance);
      if (result) withheld.add(one);
      if (result?.cause === "no-verdict") console.log(`NO VERDICT ${one.label}`);
      else if (withheld.has(one) !== one.leak) console.log(`MISS ${one.label}: ${result?.reason ?? "shown"}`);
    })
    .finally(close);
  const total = tokens.reduce((sum, count) => sum + count, 0);
  console.log(`Requests: ${tokens.length}, with ${Math.round(total / (tokens.length || 1))} tokens on average`);
  return report("With the Screener", cases, withheld);
}

const program = new Command("node bench/leaks.ts")
  .argument("<set>", "labelled replies, as JSON Lines")
  .option("--model <provider/id>", "the Screener's model, if not pi's default")
  .option("--local", "use the local model")
  .option("--code-only", "ask no model")
  .option("--questions <file>", "saved LeetCode responses, as JSON Lines, for the rows with a slug")
  .option("--jobs <count>", "requests at once", "4")
  .parse();
try {
  process.exitCode = (await measure(program.args[0] as string, optionsSchema.parse(program.opts()))) ? 0 : 1;
} catch (error) {
  console.error(error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  process.exitCode = 2;
}
