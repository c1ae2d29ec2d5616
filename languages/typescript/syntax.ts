import { type Node, type Program, parseSync } from "oxc-parser";

const LAYOUT_KEYS = new Set(["start", "end", "range", "raw"]);

export function parseSource(source: string): { program: Program; syntaxError?: string } {
  const { program, errors } = parseSync("source.ts", source, { preserveParens: false });
  return { program, syntaxError: errors[0]?.message };
}

/** Equal for code that differs only in layout, quotes and comments. */
export function fingerprint(node: unknown): string {
  return JSON.stringify(node, (key, value: unknown) => {
    if (LAYOUT_KEYS.has(key)) return undefined;
    return typeof value === "bigint" ? `${value}n` : value;
  });
}

/** A node and everything inside it, parents first. */
export function* nodesIn(value: unknown): Generator<Node> {
  if (typeof value !== "object" || value === null) return;
  if ("type" in value) yield value as Node;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

/** The name at the start of a chain such as `it.each(rows)(...)`. */
export function rootName(node: Node): string | undefined {
  if (node.type === "CallExpression") return rootName(node.callee);
  if (node.type === "MemberExpression") return rootName(node.object);
  return node.type === "Identifier" ? node.name : undefined;
}

/** The names of the functions, classes and plain variables that are declared anywhere in a node. */
export function declaredNames(root: unknown): string[] {
  return [...nodesIn(root)].flatMap((node) => {
    const declares =
      node.type === "FunctionDeclaration" || node.type === "ClassDeclaration" || node.type === "VariableDeclarator";
    return declares && node.id?.type === "Identifier" ? [node.id.name] : [];
  });
}

/** What a source imports, re-exports or requires by a written name. */
export function importedModules(source: string): string[] {
  return [...nodesIn(parseSource(source).program)].flatMap((node) => {
    const isRequire = node.type === "CallExpression" && rootName(node) === "require";
    const name = isRequire ? node.arguments[0] : "source" in node ? node.source : undefined;
    return name?.type === "Literal" && typeof name.value === "string" ? [name.value] : [];
  });
}
