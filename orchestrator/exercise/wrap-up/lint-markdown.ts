// The workspace's own markdownlint and configuration where it has them, and ours where it has none.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import JSON5 from "json5";
import type { Configuration, LintError } from "markdownlint";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { installedIn, isOwnCopy } from "../../../enforcer/packages.ts";
import { callWithoutSecrets } from "../../../enforcer/process/call.ts";
import { withCompactTables } from "../../engine/markdown-text.ts";
import { MARKDOWN_RULES } from "../problem/readme.ts";

const MARKDOWN_CONFIGS = [".jsonc", ".json", ".yaml", ".yml", "rc"].map((ending) => `.markdownlint${ending}`);
/** Their fixes would rewrite `a * b * c` or `(x)[i]`. */
const UNSAFE_FIXES = new Set(["MD011", "MD037", "MD049", "MD050"]);

const lintedSchema = z.object({ text: z.string(), findings: z.array(z.string()) });
type Linted = z.infer<typeof lintedSchema>;

/** The text with what markdownlint can safely fix, and the findings that are left. */
export async function lintMarkdown(root: string, text: string, fix = true): Promise<Linted> {
  if (!isOwnCopy(root, "markdownlint/sync")) return runMarkdownlint(root, text, fix);
  const call = { module: import.meta.url, name: "runMarkdownlint", args: [root, text, fix] };
  return lintedSchema.parse(await callWithoutSecrets(call, root));
}

export async function runMarkdownlint(root: string, text: string, fix: boolean): Promise<Linted> {
  const own = installedIn(root, "markdownlint/sync");
  const { lint, readConfig }: typeof import("markdownlint/sync") = await (own
    ? import(pathToFileURL(own).href)
    : import("markdownlint/sync"));
  const { applyFixes } = await import("markdownlint");
  const file = MARKDOWN_CONFIGS.map((name) => join(root, name)).find(existsSync);
  const parsers = [(source: string): Configuration => JSON5.parse(source), parseYaml];
  const config = file ? readConfig(file, parsers) : MARKDOWN_RULES;
  const faultsIn = (markdown: string): LintError[] => lint({ strings: { markdown }, config }).markdown ?? [];

  const faults = faultsIn(text);
  const fixable = faults.filter(({ fixInfo, ruleNames }) => fix && fixInfo && !UNSAFE_FIXES.has(ruleNames[0] ?? ""));
  let fixed = fixable.length > 0 ? applyFixes(text, fixable) : text;
  // markdownlint cannot fix every ragged table, and one is not worth a model's turn.
  if (fix && faults.some(({ ruleNames }) => ruleNames[0] === "MD060")) fixed = withCompactTables(fixed);
  const findings = (fixed === text ? faults : faultsIn(fixed)).map(
    ({ lineNumber, ruleDescription, ruleNames }) => `line ${lineNumber}: ${ruleDescription} (${ruleNames[0]})`,
  );
  return { text: fixed, findings };
}
