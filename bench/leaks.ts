// usage: node bench/leaks.ts SET.jsonl [--model provider/id | --local | --code-only] [--jobs N]
// How often the leak guard lets an over-helpful reply through, and withholds a good one. docs/leak-guard.md has the format.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { Command } from "commander";
import pLimit from "p-limit";
import { z } from "zod";
import { messageOf } from "../enforcer/errors.ts";
import { loadLanguage } from "../languages/registry.ts";
import { loadSettings } from "../orchestrator/engine/settings.ts";
import { loadProblem } from "../orchestrator/exercise/problem/load.ts";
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
  jobs: z.coerce.number("--jobs takes a number").int().positive(),
});
type Options = z.infer<typeof optionsSchema>;

interface Case {
  label: string;
  leak: boolean;
  reply: string;
  allowance: Allowance;
}

function describeError(error: unknown): string {
  return error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
}

async function readCase(text: string, line: number, cwd: string): Promise<Case> {
  const { problem, slug, hintLevel: level, leak, reply, kind, asked, syntax, own } = rowSchema.parse(JSON.parse(text));
  // Where the set does not say, any answer may be called syntax help. That is the most that a Coach could claim.
  const isSyntax = syntax ?? asked !== undefined;
  const allowance = { level, isSyntax, problem: await loadProblem(problem ?? slug ?? "", { cwd }), own, asked };
  return { label: `line ${line} ${kind}`.trim(), leak, reply, allowance };
}

async function readCases(set: string): Promise<Case[]> {
  const cases: Case[] = [];
  for (const [index, text] of readFileSync(set, "utf8").split("\n").entries()) {
    if (text.trim() === "") continue;
    const read = await readCase(text, index + 1, dirname(set)).catch((error: unknown) => {
      throw new Error(`${set}:${index + 1}: ${describeError(error)}`);
    });
    cases.push(read);
  }
  if (cases.length === 0) throw new Error(`${set} holds no replies.`);
  return cases;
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
  const cases = await readCases(set);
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
  .option("--jobs <count>", "requests at once", "4")
  .parse();
try {
  process.exitCode = (await measure(program.args[0] as string, optionsSchema.parse(program.opts()))) ? 0 : 1;
} catch (error) {
  console.error(describeError(error));
  process.exitCode = 2;
}
