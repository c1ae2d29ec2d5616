// Formats and lints with Ruff's own WebAssembly build, which runs none of the workspace's code.
import { createRequire } from "node:module";
import { posix } from "node:path";
import type { Diagnostic, Workspace } from "@astral-sh/ruff-wasm-nodejs";
import { parse } from "smol-toml";
import { z } from "zod";
import { readIfThere } from "../../enforcer/disk.ts";
import type { Linted } from "../language.ts";

/** Pyflakes' rules, without those about unknown names: LeetCode imports many for a solution. */
const LINT = { "target-version": "py314", lint: { select: ["F"], ignore: ["F403", "F405", "F722", "F821"] } };
const UNUSED_IMPORT = "F401";

const styleSchema = z.object({
  "line-length": z.number().optional(),
  "indent-width": z.number().optional(),
  format: z.object({ "quote-style": z.string().optional(), "indent-style": z.string().optional() }).optional(),
});
const blackSchema = z.object({
  "line-length": z.coerce.number().optional(),
  "skip-string-normalization": z.boolean().optional(),
});
const projectSchema = z.object({
  tool: z.object({ ruff: styleSchema.optional(), black: blackSchema.optional() }).optional(),
});
type Style = z.infer<typeof styleSchema>;

function withRuff<Result>(settings: object, work: (ruff: Workspace) => Result): Result {
  const { Workspace, PositionEncoding }: typeof import("@astral-sh/ruff-wasm-nodejs") = createRequire(import.meta.url)(
    "@astral-sh/ruff-wasm-nodejs",
  );
  const ruff = new Workspace(settings, PositionEncoding.Utf16);
  try {
    return work(ruff);
  } finally {
    ruff.free();
  }
}

function styleIn(root: string, folder: string): Style | undefined {
  function read<Settings>(name: string, schema: z.ZodType<Settings>): Settings | undefined {
    const path = posix.join(folder, name);
    const text = readIfThere(root, path);
    try {
      return text === undefined ? undefined : schema.parse(parse(text));
    } catch {
      throw new Error(`the settings in ${path} cannot be read`);
    }
  }
  const own = read(".ruff.toml", styleSchema) ?? read("ruff.toml", styleSchema);
  if (own) return own;
  const { ruff, black } = read("pyproject.toml", projectSchema)?.tool ?? {};
  if (ruff || !black) return ruff;
  const quotes = black["skip-string-normalization"] ? "preserve" : "double";
  return { "line-length": black["line-length"], format: { "quote-style": quotes } };
}

/** That of the nearest folder which configures Ruff or Black. */
function styleFor(root: string, path: string): Style {
  const folder = posix.dirname(path);
  return styleIn(root, folder) ?? (folder === posix.dirname(folder) ? {} : styleFor(root, folder));
}

export function formatCode(root: string, path: string, text: string): string {
  return withRuff({ "target-version": "py39", ...styleFor(root, path) }, (ruff) => ruff.format(text));
}

function fixed(text: string, { fix }: Diagnostic): string {
  const starts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map(({ 0: end, index }) => index + end.length)];
  const offset = ({ row, column }: Diagnostic["start_location"]): number =>
    (starts[row - 1] ?? text.length) + column - 1;
  return (fix?.edits ?? []).reduceRight(
    (code, edit) => code.slice(0, offset(edit.location)) + (edit.content ?? "") + code.slice(offset(edit.end_location)),
    text,
  );
}

/** Changes no file. The only fix is to remove an unused import. */
export async function lint(root: string, paths: string[], fix: boolean): Promise<Linted> {
  return withRuff(LINT, (ruff) => {
    const linted: Linted = { fixed: {}, findings: [] };
    function check(path: string, text: string): void {
      const found: Diagnostic[] = ruff.check(text);
      const fixable = fix && found.find((one) => one.code === UNUSED_IMPORT && one.fix);
      const after = fixable ? fixed(text, fixable) : text;
      if (after !== text) {
        linted.fixed[path] = after;
        check(path, after);
        return;
      }
      for (const { code, message, start_location } of found)
        linted.findings.push({ path, text: `line ${start_location.row}: ${message} (${code})` });
    }
    for (const path of paths) check(path, readIfThere(root, path) ?? "");
    return linted;
  });
}
