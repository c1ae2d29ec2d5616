// What a language says of its grammar, so that one set of tools can read and edit its source.
import type { Dialect } from "../../../enforcer/source/dialects.ts";
import { descendants, type SyntaxNode, type SyntaxTree } from "../../../enforcer/source/syntax-tree.ts";

export const SOLUTION_CLASS = "Solution";

export interface Span {
  start: number;
  end: number;
}

/** A call of a function, a method or a constructor. */
export interface Call {
  name: string;
  /** The node that holds the name. */
  callee: SyntaxNode;
  receiver?: SyntaxNode;
  args: SyntaxNode[];
}

export interface Definition {
  kind: "class" | "function" | "variable";
  name: string;
  body?: SyntaxNode;
  /** A variable's first value. */
  value?: SyntaxNode;
}

export interface Import {
  module: string;
  /** The names that it binds, each with its words in the statement. None if it brings in all that the module has. */
  names: { name: string; text: string }[];
  /** The statement for some of the names, where one statement can list several. */
  listing?(texts: string[]): string;
}

/** An assertion that two things are equal, in either order. */
export interface Comparison {
  sides: [SyntaxNode | undefined, SyntaxNode | boolean | undefined];
  /** How far they may differ, given the expected number and a way to read a plain value. */
  within?(expected: number, read: Read): unknown;
  /** It also holds for what merely counts as true or false, such as an empty list. */
  isLoose?: boolean;
}

/** Gives undefined for what is no plain value. */
export type Read = (node: SyntaxNode | undefined) => unknown;

export interface Syntax {
  dialect: Dialect;
  /** Whether blocks are indented, and have no braces. */
  isIndented: boolean;
  commentMark: string;
  /** Matches each comment, as the group `comment`, and each literal that could hide a comment or a bracket. */
  lexemes: RegExp;
  /** Whether the grammar may refuse this line although the compiler takes it. */
  mayMisread(line: string): boolean;
  /** Rewrites a node, after its children, so that a formatter changes nothing. Literals become `string` and `number`. */
  normalize(node: SyntaxNode): SyntaxNode;

  call(node: SyntaxNode): Call | undefined;
  definitions(node: SyntaxNode): Definition[];
  imports(node: SyntaxNode): Import[];
  /** The name of the test runner, the tests or the oracle, if this node reaches for one. */
  forbidden(node: SyntaxNode): string | undefined;
  /** How to put bare methods into a class `Solution`. */
  solutionClass: {
    opening: string;
    closing: string;
    takes(statement: SyntaxNode): boolean;
    /** A class that offers a function which cannot itself be a method. */
    adopting?(name: string): string;
  };

  /** Values that are written in this language's own way. */
  value(node: SyntaxNode, read: Read): unknown;
  comparison(node: SyntaxNode): Comparison | undefined;
  /** Whether a part of a test only names or describes it. */
  isLabel(node: SyntaxNode): boolean;
  /** Whether the framework uses a statement that nothing names, as it does a hook. */
  isHook(statement: SyntaxNode): boolean;
  /** Whether a node replaces one of the solution's names, or changes what the framework reports. */
  isMock(node: SyntaxNode, solutionNames: string[]): boolean;
  frameworkNames: RegExp;
  /** Whether a top-level statement is one that only a whole test file has. */
  marksTestFile(statement: SyntaxNode): boolean;
  /** Whether every test stands in one class, which stays even when it is empty. */
  hasTestClass: boolean;
  /** For a test that is a method, in a file that has no class for it: the imports and the first line of one. */
  classFor?(test: SyntaxNode): { imports: string; opening: string } | undefined;

  /** Functions that people confuse, and the names of the largest and smallest numbers. */
  confusions: Record<string, string>;
  extremes: RegExp;
}

export interface Reader extends Syntax {
  parse(source: string): SyntaxTree;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function isName({ type, children }: SyntaxNode): boolean {
  return type.endsWith("identifier") && children.length === 0;
}

export function namesIn(node: SyntaxNode | undefined): string[] {
  return descendants(node).flatMap((one) => (isName(one) ? one.value : []));
}

export function childrenIn(node: SyntaxNode | undefined, field: string): SyntaxNode[] {
  return node?.children.filter((one) => one.field === field) ?? [];
}

/** What stands between the brackets of a list or a block. */
export function itemsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ type }) => !/^[[\]{}]$/.test(type)) ?? [];
}

export function definitionsIn({ definitions }: Syntax, node: SyntaxNode | undefined): Definition[] {
  return descendants(node).flatMap(definitions);
}

/** The names that a statement itself defines or imports. */
export function boundBy({ definitions, imports }: Syntax, statement: SyntaxNode): string[] {
  return [...definitions(statement), ...imports(statement).flatMap(({ names }) => names)].map(({ name }) => name);
}

/** Names, and strings too, since frameworks take the name of a fixture or a table as one. */
export function mentionsIn(node: SyntaxNode): string[] {
  return descendants(node).flatMap((one) => (isName(one) || one.type === "string" ? one.value : []));
}
