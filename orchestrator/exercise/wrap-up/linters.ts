// The workspace's own tools and configuration where it has them, and ours where it has none.
import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { execa } from "execa";
import JSON5 from "json5";
import type { Configuration, LintError } from "markdownlint";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { MARKDOWN_RULES } from "../problem/readme.ts";
import type { Finding } from "./events.ts";
import { withCompactTables } from "./markdown-text.ts";

const ESLINT_TIMEOUT_MS = 120_000;
const ESLINT_ERROR = 2;
const CODE_STYLE = { singleQuote: true, trailingComma: "none", printWidth: 100 } as const;
const MARKDOWN_CONFIGS = [".jsonc", ".json", ".yaml", ".yml", "rc"].map((ending) => `.markdownlint${ending}`);
/** Their fixes would rewrite `a * b * c` or `(x)[i]`. */
const UNSAFE_FIXES = new Set(["MD011", "MD037", "MD049", "MD050"]);

const eslintReportSchema = z.array(
  z.object({
    filePath: z.string(),
    output: z.string().optional(),
    messages: z.array(
      z.object({
        severity: z.number(),
        message: z.string(),
        ruleId: z.string().nullish(),
        line: z.number().optional(),
        fatal: z.boolean().optional(),
      }),
    ),
  }),
);

export interface Linted {
  /** The text of each file that the tool would change. */
  fixed: Record<string, string>;
  findings: Finding[];
}

function installedIn(root: string, name: string): string | undefined {
  try {
    return createRequire(join(root, "package.json")).resolve(name);
  } catch {
    return undefined;
  }
}

/** Changes no file. Throws when the workspace has an ESLint that cannot check them. */
export async function eslint(root: string, paths: string[], fix: boolean, cancelSignal: AbortSignal): Promise<Linted> {
  const manifest = installedIn(root, "eslint/package.json");
  const config = readdirSync(root).find((name) => /^(eslint\.config\.|\.eslintrc)/.test(name));
  if (!manifest) {
    if (config) throw new Error(`${config} is there, but ESLint is not installed`);
    return { fixed: {}, findings: [] };
  }
  const args = [join(dirname(manifest), "bin/eslint.js"), "--format=json", ...(fix ? ["--fix-dry-run"] : []), ...paths];
  const options = { cwd: root, stdin: "ignore", timeout: ESLINT_TIMEOUT_MS, cancelSignal, reject: false } as const;
  const { stdout, stderr, shortMessage } = await execa(process.execPath, args, options);
  // Another package may have brought ESLint along, in a workspace that does not use it.
  if (!config && /couldn't find an? (eslint\.config|configuration)/.test(stderr)) return { fixed: {}, findings: [] };
  if (!stdout.startsWith("[")) throw new Error(stderr || shortMessage);

  const linted: Linted = { fixed: {}, findings: [] };
  for (const { filePath, output, messages } of eslintReportSchema.parse(JSON.parse(stdout))) {
    const path = paths.find((one) => filePath.replaceAll("\\", "/").endsWith(one)) ?? relative(root, filePath);
    if (output !== undefined) linted.fixed[path] = output;
    for (const { severity, message, ruleId, line, fatal } of messages) {
      // These files compile and run, so it is the configuration that cannot read them.
      if (fatal) throw new Error(message);
      if (severity === ESLINT_ERROR) linted.findings.push({ path, text: `line ${line}: ${message} (${ruleId})` });
    }
  }
  return linted;
}

export async function formatCode(root: string, path: string, text: string): Promise<string> {
  const prettier: typeof import("prettier") = createRequire(import.meta.url)(
    installedIn(root, "prettier") ?? "prettier",
  );
  const filepath = join(root, path);
  const { ignored } = await prettier.getFileInfo(filepath, { ignorePath: join(root, ".prettierignore") });
  if (ignored) return text;
  const config = await prettier.resolveConfig(filepath, { editorconfig: true, useCache: false });
  const style = (await prettier.resolveConfigFile(filepath)) ? config : { ...CODE_STYLE, ...config };
  // Babel's TypeScript parser is far smaller to load than TypeScript's own.
  return prettier.format(text, { parser: "babel-ts", ...style, filepath });
}

/** The text with what markdownlint can safely fix, and the findings that are left. */
export async function lintMarkdown(
  root: string,
  text: string,
  fix = true,
): Promise<{ text: string; findings: string[] }> {
  const own = installedIn(root, "markdownlint/sync");
  const { lint, readConfig }: typeof import("markdownlint/sync") = await (own
    ? import(own)
    : import("markdownlint/sync"));
  const { applyFixes } = await import("markdownlint");
  const file = MARKDOWN_CONFIGS.map((name) => join(root, name)).find(existsSync);
  const parsers = [(source: string): Configuration => JSON5.parse(source), parseYaml];
  const config = file ? readConfig(file, parsers) : MARKDOWN_RULES;
  const faultsIn = (markdown: string): LintError[] => lint({ strings: { markdown }, config }).markdown ?? [];

  const faults = faultsIn(text);
  const fixable = faults.filter(({ fixInfo, ruleNames }) => fix && fixInfo && !UNSAFE_FIXES.has(ruleNames[0] ?? ""));
  let fixed = fixable.length > 0 ? applyFixes(text, fixable) : text;
  // markdownlint cannot mend every ragged table, and one is not worth a model's turn.
  if (fix && faults.some(({ ruleNames }) => ruleNames[0] === "MD060")) fixed = withCompactTables(fixed);
  const findings = (fixed === text ? faults : faultsIn(fixed)).map(
    ({ lineNumber, ruleDescription, ruleNames }) => `line ${lineNumber}: ${ruleDescription} (${ruleNames[0]})`,
  );
  return { text: fixed, findings };
}
