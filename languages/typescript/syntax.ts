// oxc gives exact syntax errors and typed nodes, for what needs the meaning of code and not only its outline.
import { type Comment, type Node, type Program, parseSync } from "oxc-parser";
import type { Code } from "../language.ts";

const OUT_OF_BOUNDS = /^(@?vitest|chai)(\/|$)|\.(test|oracle)(\.[jt]s)?$/;

export function parseSource(source: string): { program: Program; comments: Comment[]; syntaxError?: string } {
  const { program, comments, errors } = parseSync("source.ts", source, { preserveParens: false });
  return { program, comments, syntaxError: errors[0]?.message };
}

/** A node and everything inside it, parents first. */
export function* nodesIn(value: unknown): Generator<Node> {
  if (typeof value !== "object" || value === null) return;
  if ("type" in value) yield value as Node;
  for (const child of Object.values(value)) yield* nodesIn(child);
}

/** The name at the start of a chain such as `it.each(rows)(...)`. */
function rootName(node: Node): string | undefined {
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
function importedModules(program: Program): string[] {
  return [...nodesIn(program)].flatMap((node) => {
    const isRequire = node.type === "CallExpression" && rootName(node) === "require";
    const name = isRequire ? node.arguments[0] : "source" in node ? node.source : undefined;
    return name?.type === "Literal" && typeof name.value === "string" ? [name.value] : [];
  });
}

function exportsOf(program: Program, source: string): Code["exports"] {
  return program.body.flatMap((node) => {
    if (node.type !== "ExportNamedDeclaration") return [];
    const { declaration, specifiers, start, end } = node;
    const declared = declaration?.type === "VariableDeclaration" ? declaration.declarations : [declaration];
    const ids = [...declared.map((one) => one?.id), ...specifiers.map(({ exported }) => exported)];
    return ids.flatMap((id) => (id?.type === "Identifier" ? { name: id.name, text: source.slice(start, end) } : []));
  });
}

export function readCode(source: string): Code {
  const { program, comments, syntaxError } = parseSource(source);
  return {
    syntaxError,
    forbiddenImport: importedModules(program).find((name) => OUT_OF_BOUNDS.test(name)),
    exports: exportsOf(program, source),
    comments: comments.map(({ start, end, value }) => ({ start, end, text: value })),
  };
}

export function bodyStart(source: string, name: string): number | undefined {
  const declaration = [...nodesIn(parseSource(source).program)].find(
    (node) => "id" in node && node.id?.type === "Identifier" && node.id.name === name,
  );
  const start = [...nodesIn(declaration)].find(({ type }) => type === "BlockStatement" || type === "ClassBody")?.start;
  const opensLine = start !== undefined && /^\{[ \t]*\r?\n/.test(source.slice(start));
  return opensLine ? source.indexOf("\n", start) + 1 : undefined;
}

/** The source with another file of its folder in the place of the module `name`. */
export function importing(source: string, name: string, file: string): string {
  return source.replace(new RegExp(`(["'])\\./${name}(\\.[jt]s)?\\1`, "g"), `"./${file}"`);
}
