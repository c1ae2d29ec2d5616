// The workspace's own tools and configuration where it has them, and ours where it has none.

import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { z } from "zod";
import { installedIn, isOwnCopy } from "../../enforcer/packages.ts";
import { callWithoutSecrets } from "../../enforcer/process/call.ts";
import { NODE, runCommand, trusted } from "../../enforcer/process/executor.ts";
import type { Linted } from "../language.ts";

const ESLINT_TIMEOUT_MS = 120_000;
const ESLINT_ERROR = 2;
const CODE_STYLE = { singleQuote: true, trailingComma: "none", printWidth: 100 } as const;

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

/** Changes no file. Throws when the workspace has an ESLint that cannot check them. */
export async function eslint(root: string, paths: string[], fix: boolean, signal: AbortSignal): Promise<Linted> {
  const manifest = installedIn(root, "eslint/package.json");
  const config = readdirSync(root).find((name) => /^(eslint\.config\.|\.eslintrc)/.test(name));
  if (!manifest) {
    if (config) throw new Error(`${config} is there, but ESLint is not installed`);
    return { fixed: {}, findings: [] };
  }
  const args = [join(dirname(manifest), "bin/eslint.js"), "--format=json", ...(fix ? ["--fix-dry-run"] : []), ...paths];
  const result = await runCommand(trusted, { file: NODE, args, cwd: root, timeoutMs: ESLINT_TIMEOUT_MS, signal });
  const [stdout, stderr] = [String(result.stdout), result.stderr];
  // Another package may have brought ESLint along, in a workspace that does not use it.
  if (!config && /couldn't find an? (eslint\.config|configuration)/.test(stderr)) return { fixed: {}, findings: [] };
  if (!stdout.startsWith("[")) throw new Error(stderr || (result.timedOut ? "it timed out" : "it gave no report"));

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

/** A workspace's own Prettier, its configuration and its plug-ins are code, which must not see the providers' keys. */
export async function formatCode(root: string, path: string, text: string, signal?: AbortSignal): Promise<string> {
  const ours: typeof import("prettier") = createRequire(import.meta.url)("prettier");
  const isOwn = isOwnCopy(root, "prettier") || (await ours.resolveConfigFile(join(root, path)));
  if (!isOwn) return runPrettier(root, path, text);
  const call = { module: import.meta.url, name: "runPrettier", args: [root, path, text] };
  return z.string().parse(await callWithoutSecrets(call, root, signal));
}

export async function runPrettier(root: string, path: string, text: string): Promise<string> {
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
