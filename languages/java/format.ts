import { lazily } from "../../enforcer/lazy.ts";
import { fingerprint, type Parse } from "../../enforcer/source/syntax-tree.ts";

const STYLE = { parser: "java", tabWidth: 4, printWidth: 100, trailingComma: "none" } as const;

async function runPrettier(text: string): Promise<string> {
  const prettier = await lazily(() => import("prettier"));
  const { default: java } = await lazily(() => import("prettier-plugin-java"));
  return prettier.format(text, { ...STYLE, plugins: [java] });
}

/** Takes a file, or methods with no class around them. */
export async function formatCode(parse: Parse, text: string): Promise<string> {
  const { root, errorLine } = parse(text);
  if (errorLine) throw new Error(`line ${errorLine} has a syntax error`);
  // The plug-in would sort the imports.
  const end = root.children.findLast(({ type }) => type === "import_declaration")?.end;
  const split = end === undefined ? 0 : `${text}\n`.indexOf("\n", end);
  const head = split > 0 ? `${text.slice(0, split).replaceAll("\r\n", "\n").trim()}\n\n` : "";
  const formatted = head + (await runPrettier(text.slice(split)));
  if (fingerprint(parse(formatted).root) !== fingerprint(root)) throw new Error("it would change more than the layout");
  return formatted;
}
