// Puts statements into a file and takes them out, with the indentation and blank lines that a formatter would give.
import { definitionIn } from "../../../enforcer/source/dialects.ts";
import { child, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { commentsIn, openingOf } from "./code.ts";
import { itemsOf, type Reader, type Span, type Syntax } from "./syntax.ts";

export const INDENT = "    ";
const PLACEHOLDER = /^ Tests will be added/;

/** The statements of a file, a class of tests or a namespace. */
export interface Block {
  /** The statement whose body it is. */
  owner?: SyntaxNode;
  name?: string;
  statements: SyntaxNode[];
  /** Where its text ends, ahead of any closing brace. */
  end: number;
  indent: string;
}

export interface Insertion {
  at: number;
  text: string;
}

export function fileBlock({ parse }: Reader, source: string): Block {
  return { statements: parse(source).root.children, end: source.length, indent: "" };
}

function indentAt(source: string, offset: number): string {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", offset - 1) + 1, offset))?.[0] ?? "";
}

export function blockIn(syntax: Syntax, source: string, owner: SyntaxNode): Block | undefined {
  const isNamespace = owner.type === "namespace_definition";
  const body = (isNamespace || syntax.dialect.suite(owner)) && child(definitionIn(owner), "body");
  if (!body) return undefined;
  const firstLine = /\n([ \t]+)[^\s}]/.exec(source.slice(openingOf(syntax, owner, body), body.end));
  return {
    owner,
    name: child(definitionIn(owner), "name")?.text,
    statements: itemsOf(body),
    end: syntax.isIndented ? extentOf(syntax, source, owner).end : body.end - 1,
    indent: isNamespace ? "" : (firstLine?.[1] ?? indentAt(source, owner.start) + INDENT),
  };
}

/** The class in which a language has all its tests. */
export function testClassIn(syntax: Syntax, source: string, file: Block): Block | undefined {
  const blocks = syntax.hasTestClass ? file.statements.flatMap((one) => blockIn(syntax, source, one) ?? []) : [];
  return blocks.find(({ name }) => name?.includes("Test")) ?? blocks[0];
}

/** A statement with the comments right above it, its semicolon, and the comment on its last line. */
export function extentOf(syntax: Syntax, source: string, statement: Span): Span {
  let { start } = statement;
  for (const comment of commentsIn(syntax, source).reverse()) {
    const isAbove = comment.end <= start && /^\r?\n[ \t]*$/.test(source.slice(comment.end, start));
    const isAlone = isAbove && /(^|\n)[ \t]*$/.test(source.slice(0, comment.start));
    if (isAlone && indentAt(source, comment.start) === indentAt(source, start)) start = comment.start;
  }
  const end = source.slice(0, statement.end).trimEnd().length;
  const rest = new RegExp(`^(\\s*;)?([ \\t]*${syntax.commentMark}.*)?`).exec(source.slice(end));
  return { start, end: end + (rest?.[0].length ?? 0) };
}

/** Leaves no blank line at a block's end or after its colon, and the wider of the two gaps elsewhere. */
export function without(source: string, { start, end }: Span): string {
  const [before, after] = [source.slice(0, start).trimEnd(), source.slice(end).trimStart()];
  const [above, below] = [source.slice(before.length, start), source.slice(end, source.length - after.length)];
  const breaks = (gap: string): string => gap.slice(0, gap.lastIndexOf("\n") + 1);
  if (before === "") return after;
  const isLast = after === "" || after.startsWith("}");
  const keepsAbove = !isLast && (before.endsWith(":") || breaks(above).length > breaks(below).length);
  if (!below.includes("\n") && after !== "") return before + above + after;
  return before + (keepsAbove ? breaks(above) + below.slice(breaks(below).length) : below) + after;
}

export function withoutPlaceholder(syntax: Syntax, source: string): string {
  const comment = commentsIn(syntax, source).find(({ text }) => PLACEHOLDER.test(text));
  return comment ? without(source, comment) : source;
}

/** Code at another depth. Its first line may have lost its indentation. What is inside a string stays as it is. */
export function indented(syntax: Syntax, code: string, indent: string, from?: string): string {
  const text = code
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  const strings = [...text.matchAll(syntax.lexemes)].filter(({ groups }) => !groups?.comment);
  const isInString = (at: number): boolean => strings.some((one) => one.index < at && at < one.index + one[0].length);
  const starts = [...text.matchAll(/^[ \t]*(?=\S)/gm)].filter(({ index }) => !isInString(index));
  const [first = "", ...others] = starts.map(([space]) => space);
  const least = others.sort((one, other) => one.length - other.length)[0] ?? "";
  // With no closing brace or `def` under the first line, the rest is a body, which is one level deeper.
  const isBody = syntax.isIndented && !text.startsWith("@");
  const base = from ?? (first || (isBody ? least.replace(/( {1,4}|\t)$/, "") : least));
  return text.replace(/(?<=^|\n)[ \t]*(?=\S)/g, (space, at: number) =>
    isInString(at) ? space : indent + space.slice(space.startsWith(base) ? base.length : 0),
  );
}

/** A statement of `source` with its comments, at another depth. */
export function textOf(syntax: Syntax, source: string, statement: Span, indent: string): string {
  const { start, end } = extentOf(syntax, source, statement);
  return indented(syntax, source.slice(start, end), indent, indentAt(source, start));
}

/** Adds statements that are already indented to a block, at its end or ahead of the offset `at`. */
export function insertion(
  { isIndented }: Syntax,
  source: string,
  block: Block,
  texts: string[],
  at = block.end,
): Insertion {
  const gap = isIndented && !block.owner ? "\n\n\n" : "\n\n";
  const before = source.slice(0, at).trimEnd();
  const space = /^\s*/.exec(source.slice(before.length))?.[0] ?? "";
  const text = `${before === "" ? "" : gap}${texts.join(gap)}${space.includes("\n") ? "" : "\n"}`;
  return { at: before.length, text };
}

/** In the line endings of the source. */
export function withInsertions(source: string, insertions: Insertion[]): string {
  const newline = source.includes("\r\n") ? "\r\n" : "\n";
  return insertions
    .toSorted((one, other) => one.at - other.at)
    .reduceRight(
      (whole, { at, text }) => whole.slice(0, at) + text.replace(/\r?\n/g, newline) + whole.slice(at),
      source,
    );
}
