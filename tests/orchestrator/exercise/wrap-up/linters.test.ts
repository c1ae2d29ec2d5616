import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { eslint, formatCode } from "../../../../languages/typescript/linters.ts";
import { lintMarkdown } from "../../../../orchestrator/exercise/wrap-up/lint-markdown.ts";
import { folder, PACKAGE_ROOT } from "../../../support/folders.ts";

it("fixes spacing and ragged tables, and leaves formulas and fences alone", async () => {
  const rest = "\n```text\n|a|\n```\n\nIt is a * b * c.\n";
  const { text } = await lintMarkdown(folder(), `# A\n## B\n\n|x|y|\n|---|---|\n| a \\| b |   |\n${rest}`);
  expect(text).toBe(`# A\n\n## B\n\n| x | y |\n| --- | --- |\n| a \\| b | |\n${rest}`);
  expect((await lintMarkdown(folder(), text)).findings.join()).not.toContain("MD060");
});

it("formats in the method's style, unless the workspace ignores the file", async () => {
  const root = folder({ ".prettierignore": "kept.ts\n" });
  expect(await formatCode(root, "a.ts", 'const a:string="a"')).toBe("const a: string = 'a';\n");
  expect(await formatCode(root, "kept.ts", "a  =  1")).toBe("a  =  1");
});

it("says so when ESLint is configured and not installed", async () => {
  const run = eslint(folder({ ".eslintrc.json": "{}" }), ["a.ts"], true, new AbortController().signal);
  await expect(run).rejects.toThrow("ESLint is not installed");
});

it("passes over an ESLint that is installed and not configured", async () => {
  const root = folder({ "a.js": "var a;\n" });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"));
  expect(await eslint(root, ["a.js"], true, new AbortController().signal)).toEqual({ fixed: {}, findings: [] });
});

it("gives a Prettier configuration that is a script no provider key", async () => {
  vi.stubEnv("OPENAI_API_KEY", "made-up");
  const root = folder({ "prettier.config.cjs": "module.exports = { semi: Boolean(process.env.OPENAI_API_KEY) };" });
  expect(await formatCode(root, "a.ts", "a( );")).toBe("a()\n");
});
