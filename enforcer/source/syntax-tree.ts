// tree-sitter as WebAssembly, which needs no install script and no compiler.

import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import type { Node } from "@vscode/tree-sitter-wasm";

/** A piece of code without its layout: no comments, separators, quote marks or grouping parentheses. */
export interface SyntaxNode {
  type: string;
  /** Its role in its parent, such as `name` or `body`. */
  field?: string;
  start: number;
  end: number;
  /** As written. */
  text: string;
  /** What a leaf says. Empty for other nodes. */
  value: string;
  children: SyntaxNode[];
}

export interface Grammar {
  name: string;
  /** Rewrites a node, after its children, so that equal code gives equal nodes. */
  normalize?(node: SyntaxNode): SyntaxNode;
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** The first line that the grammar cannot read, counted from 1. */
  errorLine?: number;
}

/** The `body` of a node whose type is in `opaque` is left unread, which is much quicker. */
export type Parse = (source: string, opaque?: string[]) => SyntaxTree;

const LAYOUT = /^([,()"']|string_end|\w*comment)$/;
/** Rust's `[0; 3]` is not `[0, 3]`. */
const KEEPS_SEMICOLON = ["token_tree", "array_expression"];
const WRAPPERS = ["parenthesized_expression", "formal_parameters", "required_parameter"];

const require = createRequire(import.meta.url);
const parsers = new Map<string, Promise<Parse>>();
let started: Promise<void> | undefined;

function convert(node: Node, source: string, grammar: Grammar, opaque: string[], isLeaf = false): SyntaxNode {
  const { type, startIndex: start, endIndex: end } = node;
  const text = source.slice(start, end);
  // Python's grammar gives no node for the text between a string's escapes.
  const parts = isLeaf || type === "string_content" ? [] : node.children;
  const children = parts.flatMap((part, index) => {
    if (!part || LAYOUT.test(part.type) || (part.type === ";" && !KEEPS_SEMICOLON.includes(type))) return [];
    const field = node.fieldNameForChild(index) ?? undefined;
    return { ...convert(part, source, grammar, opaque, field === "body" && opaque.includes(type)), field };
  });
  const [only] = children;
  if (only && children.length === 1 && WRAPPERS.includes(type)) return only;
  const converted = { type, start, end, text, value: parts.length > 0 ? "" : text.replaceAll("\r", ""), children };
  return grammar.normalize?.(converted) ?? converted;
}

function firstError(node: Node): Node {
  const faulty = node.isError ? undefined : node.children.find((child) => child?.hasError || child?.isMissing);
  return faulty ? firstError(faulty) : node;
}

async function load(grammar: Grammar): Promise<Parse> {
  const { Parser, Language }: typeof import("@vscode/tree-sitter-wasm") = require("@vscode/tree-sitter-wasm");
  started ??= Parser.init();
  await started;
  const file = require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar.name}.wasm`);
  const parser = new Parser().setLanguage(await Language.load(file));
  return (source, opaque = []) => {
    const tree = parser.parse(source);
    if (!tree) throw new Error(`The ${grammar.name} parser gave no result.`);
    try {
      const { rootNode } = tree;
      const errorLine = rootNode.hasError ? firstError(rootNode).startPosition.row + 1 : undefined;
      return { root: convert(rootNode, source, grammar, opaque), errorLine };
    } finally {
      tree.delete();
    }
  };
}

export function parserFor(grammar: Grammar): Promise<Parse> {
  const parser = parsers.get(grammar.name) ?? load(grammar);
  parsers.set(grammar.name, parser);
  return parser;
}

export function child(node: SyntaxNode | undefined, field: string): SyntaxNode | undefined {
  return node?.children.find((one) => one.field === field);
}

/** A node and everything inside it, parents first. */
export function descendants(node: SyntaxNode | undefined): SyntaxNode[] {
  return node ? [node, ...node.children.flatMap(descendants)] : [];
}

/** Equal for code that differs only in layout, quotes and comments. */
export function fingerprint(root: SyntaxNode, valueIn = (node: SyntaxNode): string => node.value): string {
  const outline = (node: SyntaxNode): unknown[] => [node.type, valueIn(node), ...node.children.map(outline)];
  return createHash("sha1")
    .update(JSON.stringify(outline(root)))
    .digest("hex");
}

/** Whether `now` is `old` with nothing changed, and nothing added but what `mayAdd` allows. */
export function isExtension(
  old: SyntaxNode,
  now: SyntaxNode,
  mayAdd: (added: SyntaxNode, parent: SyntaxNode) => boolean,
): boolean {
  if (old.type !== now.type || old.value !== now.value) return false;
  let matched = 0;
  for (const node of now.children) {
    const wanted = old.children[matched];
    if (wanted && isExtension(wanted, node, mayAdd)) matched++;
    else if (!mayAdd(node, now)) return false;
  }
  return matched === old.children.length;
}
