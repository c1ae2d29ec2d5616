// Reads a solution: its faults, comments and outline.
import { definitionIn } from "../../../enforcer/source/dialects.ts";
import { descendants, fingerprint, type SyntaxNode, type SyntaxTree } from "../../../enforcer/source/syntax-tree.ts";
import type { Code } from "../../language.ts";
import type { Reader, Syntax } from "./syntax.ts";

const PARTNERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

export function lineAt(source: string, offset: number): number {
  return source.slice(0, offset).split("\n").length;
}

export function commentsIn({ lexemes, commentMark }: Syntax, source: string): Code["comments"] {
  return [...source.matchAll(lexemes)].flatMap(({ groups, index: start }) => {
    const comment = groups?.comment;
    if (!comment) return [];
    const text = comment.startsWith("/*") ? comment.slice(2, -2) : comment.slice(commentMark.length);
    return { start, end: start + comment.length, text };
  });
}

function bracketFault({ lexemes }: Syntax, source: string): string | undefined {
  // The preprocessor can open and close brackets out of sight.
  if (/^\s*#\s*(if|define\b.*(\{[^}\n]*|\\\r?)$)/m.test(source)) return undefined;
  const open: RegExpExecArray[] = [];
  for (const match of source.replace(lexemes, (text) => " ".repeat(text.length)).matchAll(/[()[\]{}]/g)) {
    const partner = PARTNERS[match[0]];
    if (!partner) open.push(match);
    else if (open.at(-1)?.[0] === partner) open.pop();
    else if (open.length > 0) break;
    else return `line ${lineAt(source, match.index)}: "${match[0]}" closes nothing`;
  }
  const last = open.at(-1);
  return last && `line ${lineAt(source, last.index)}: "${last[0]}" is not closed`;
}

/** Only what is beyond doubt. A run finds the rest, while a false report would block a user for good. */
export function syntaxErrorIn(syntax: Syntax, source: string, { errorLine }: SyntaxTree): string | undefined {
  if (errorLine === undefined) return undefined;
  const isCertain = !source.split("\n").some(syntax.mayMisread);
  return bracketFault(syntax, source) ?? (isCertain ? `line ${errorLine}: invalid syntax` : undefined);
}

export function readCode(reader: Reader, source: string): Code {
  const tree = reader.parse(source);
  return {
    syntaxError: syntaxErrorIn(reader, source, tree),
    forbiddenImport: descendants(tree.root).map(reader.forbidden).find(Boolean),
    exports: tree.root.children.flatMap((statement) => {
      const text = statement.text + (/^\s*;/.exec(source.slice(statement.end))?.[0] ?? "");
      return reader.definitions(statement).flatMap(({ kind, name }) => (kind === "variable" ? [] : { name, text }));
    }),
    comments: commentsIn(reader, source),
  };
}

/** Formatters sort imports, and drop the repeated ones. */
export function fingerprintOf({ parse, dialect }: Reader, source: string): string {
  const { root } = parse(source);
  const imports = new Map(root.children.filter(dialect.isImport).map((node) => [fingerprint(node), node]));
  const sorted = [...imports.keys()].sort().flatMap((key) => imports.get(key) ?? []);
  const children = [...sorted, ...root.children.filter((node) => !dialect.isImport(node))];
  return fingerprint({ ...root, value: "", children });
}

/** Where the brace or colon that opens a definition's body ends. */
export function openingOf({ isIndented }: Syntax, definition: SyntaxNode, body: SyntaxNode): number {
  const colon = isIndented && definitionIn(definition).children.findLast(({ type }) => type === ":");
  return colon ? colon.end : body.start + 1;
}

export function bodyStart(reader: Reader, source: string, name: string): number | undefined {
  for (const node of descendants(reader.parse(source).root)) {
    const body = reader.definitions(node).find((one) => one.name === name)?.body;
    if (!body) continue;
    const opening = openingOf(reader, node, body);
    const rest = new RegExp(`^[ \\t]*(${reader.commentMark}.*)?\\r?\\n`).exec(source.slice(opening));
    return rest ? opening + rest[0].length : undefined;
  }
  return undefined;
}
