// Rust keeps unit tests in the file of the code that they test.
import { definitionIn, dialectOf } from "./dialects.ts";
import { child, parserFor, type SyntaxNode } from "./syntax-tree.ts";

const ONLY_IN_TESTS = /^#!?\[cfg\((test|all\(([^()]*,)?test(,.*)?\))\)\]$/;
const CONDITION = /^#!?\[\s*cfg/;

/** A test item, with the modules and `impl` blocks around it, outermost first. */
interface Span {
  node: SyntaxNode;
  within: SyntaxNode[];
}

export function mayHoldInlineTests(path: string): boolean {
  return dialectOf(path)?.name === "rust";
}

function membersOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "source_file") return node.children;
  const body = child(definitionIn(node), "body");
  return body?.type === "declaration_list" ? body.children : [];
}

function attributesOf(node: SyntaxNode): string[] {
  const outer = node.type === "attributed" ? node.children.slice(0, -1) : [];
  const inner = membersOf(node).filter(({ type }) => type === "inner_attribute_item");
  return [...outer, ...inner].map(({ text }) => text.replace(/\s/g, ""));
}

/** Only items count. A `#[cfg(test)]` statement inside a function is part of that function. */
export function inlineTestSpans(path: string, root: SyntaxNode): Span[] {
  function visit(node: SyntaxNode, within: SyntaxNode[]): Span[] {
    const isTest = dialectOf(path)?.title(node) || attributesOf(node).some((text) => ONLY_IN_TESTS.test(text));
    if (isTest) return [{ node, within }];
    return membersOf(node).flatMap((member) => visit(member, node === root ? [] : [...within, node]));
  }
  return mayHoldInlineTests(path) ? visit(root, []) : [];
}

/** The span inside what names it or can switch it off, and nothing else of the file. */
function standalone({ node, within }: Span): string {
  return within.reduceRight((text, outer) => {
    const item = definitionIn(outer);
    const header = item.text.slice(0, (child(item, "body")?.start ?? item.end) - item.start);
    const conditions = attributesOf(outer).filter((attribute) => CONDITION.test(attribute));
    return [...conditions.map((condition) => condition.replace("#!", "#")), `${header}{`, text, "}"].join("\n");
  }, node.text);
}

async function read(path: string, text: string): Promise<{ root?: SyntaxNode; spans: Span[] }> {
  const dialect = dialectOf(path);
  if (!dialect || !mayHoldInlineTests(path) || !text.includes("test")) return { spans: [] };
  const { root } = (await parserFor(dialect))(text, dialect.functions);
  return { root, spans: inlineTestSpans(path, root) };
}

/** The file with only its tests, which stays the same when the code beside them changes. Empty if it has none. */
export async function inlineTestsOf(path: string, text: string): Promise<string> {
  const { root, spans } = await read(path, text);
  if (!root || spans.length === 0) return "";
  if (spans[0]?.node === root) return text;
  const conditions = attributesOf(root).filter((attribute) => attribute.startsWith("#![cfg("));
  return `${[...conditions, ...spans.map(standalone)].join("\n")}\n`;
}

/** A test takes the comments and blank lines above it along. */
export async function withoutInlineTests(path: string, text: string): Promise<string> {
  const { root, spans } = await read(path, text);
  if (root && spans[0]?.node === root) return "";
  return spans.reduceRight((rest, { node }) => {
    const lines = rest.slice(0, node.start).split("\n");
    const above = lines.slice(0, lines.findLastIndex((line) => !/^\s*(\/\/.*\s*)?$/.test(line)) + 1);
    return above.join("\n").trimEnd() + rest.slice(node.end);
  }, text);
}

function docTestsOf(text: string): string[] {
  const comments = [...text.matchAll(/^\s*\/\/[/!](.*)/gm)].map(([, line]) => line).join("\n");
  const blocks = [...comments.matchAll(/^\s*```(.*)\n([\s\S]*?)^\s*```/gm)];
  return blocks.flatMap(([, kind = "", code = ""]) =>
    /^(rust|should_panic|edition\d+|[, ])*$/.test(kind.trim()) ? code.replace(/\s/g, "") : [],
  );
}

/** Whether an example in a Rust doc comment was altered or deleted. */
export function changesDocTest(path: string, before: string, after: string): boolean {
  if (!mayHoldInlineTests(path)) return false;
  const kept = new Set(docTestsOf(after));
  return docTestsOf(before).some((code) => !kept.has(code));
}
