import type { ImportSpecifier, Node, Span } from "oxc-parser";
import type { Draft } from "../language.ts";
import { PLACEHOLDER } from "./scaffold.ts";
import { declaredNames, nodesIn, parseSource } from "./syntax.ts";

const DECLARATION = /^(Function|Class|Variable)Declaration$/;

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The statements of the file and of the blocks that hold tests, such as a `describe`'s. */
function statementsIn(source: string, tests: Span[]): Node[] {
  const blocks = [...nodesIn(parseSource(source).program)].filter(
    (node) => node.type === "Program" || tests.some((test) => holds(node, test)),
  );
  return blocks.flatMap((node) => (node.type === "Program" || node.type === "BlockStatement" ? node.body : []));
}

/** A statement with the comments that stand right above it. */
export function withComments(source: string, { start, end }: Span): Span {
  const above = parseSource(source).comments.findLast((comment) => comment.end <= start);
  const isOwn =
    above && /^\r?\n *$/.test(source.slice(above.end, start)) && /(^|\n)\s*$/.test(source.slice(0, above.start));
  return isOwn ? withComments(source, { start: above.start, end }) : { start, end };
}

function without(source: string, statement: Span): string {
  const { start, end } = withComments(source, statement);
  const before = source.slice(0, start).replace(/[ \t]*$/, "");
  const after = source.slice(end).replace(/^[ \t]*(\/\/.*)?\r?\n/, "");
  // No blank line is left at either end of a block, and no two in a row.
  if (/^\s*\}/.test(after)) return `${before.replace(/(\r?\n)\s*$/, "$1")}${after}`;
  return before + (/(\{|\n)\r?\n$/.test(before) ? after.replace(/^(\r?\n)+/, "") : after);
}

/** The outermost statements that hold some of these tests and none of the others. An empty `describe` would fail. */
function withoutTests(source: string, all: Span[], leftOut: Span[]): string {
  const gone = statementsIn(source, all).filter((statement) => {
    const held = all.filter((test) => holds(statement, test));
    return held.length > 0 && held.every((test) => leftOut.some(({ start }) => start === test.start));
  });
  return gone
    .filter((statement) => !gone.some((other) => other !== statement && holds(other, statement)))
    .sort((one, other) => other.start - one.start)
    .reduce(without, source);
}

function namesOf(statement: Node): string[] {
  if (!DECLARATION.test(statement.type)) return [];
  const ids = statement.type === "VariableDeclaration" ? statement.declarations : [statement];
  return ids.map((node) => ("id" in node && node.id?.type === "Identifier" ? node.id.name : ""));
}

function uses(source: string, name: string, outside: Span = { start: 0, end: 0 }): boolean {
  return [...nodesIn(parseSource(source).program)].some(
    (node) => node.type === "Identifier" && node.name === name && !holds(outside, node),
  );
}

function withoutUnused(source: string, kept: string[], testsIn: (source: string) => Span[]): string {
  const unused = statementsIn(source, testsIn(source)).find((statement) => {
    const names = namesOf(statement);
    return names.length > 0 && names.every((name) => name && !kept.includes(name) && !uses(source, name, statement));
  });
  return unused ? withoutUnused(without(source, unused), kept, testsIn) : source;
}

function namesIn(suite: string): string[] {
  const { program } = parseSource(suite);
  const imported = [...nodesIn(program)].flatMap((node) => (node.type === "ImportSpecifier" ? node.local.name : []));
  return [...declaredNames(program), ...imported];
}

/** The scaffold's helpers that the suite does not declare or import. */
function absentHelpers(suite: string, scaffold: string): (Span & { name: string; head: string })[] {
  const present = namesIn(suite);
  return parseSource(scaffold).program.body.flatMap((node) =>
    node.type === "FunctionDeclaration" && node.id && !present.includes(node.id.name)
      ? { ...withComments(scaffold, node), name: node.id.name, head: scaffold.slice(node.id.start, node.body?.start) }
      : [],
  );
}

export function helpersIn(scaffold: string): string[] {
  return absentHelpers("", scaffold).map(({ head }) => head.trim());
}

function withHelpers(suite: string, scaffold: string): string {
  const wanted = absentHelpers(suite, scaffold).filter(({ name }) => uses(suite, name));
  const at = parseSource(suite).program.body.findLast(({ type }) => type === "ImportDeclaration")?.end ?? 0;
  const added = wanted.map(({ start, end }) => `\n\n${scaffold.slice(start, end)}`);
  return [suite.slice(0, at), ...added, suite.slice(at)].join("");
}

function solutionImports(source: string): ImportSpecifier[] {
  return parseSource(source)
    .program.body.flatMap((node) =>
      node.type === "ImportDeclaration" && node.source.value.startsWith("./") ? node.specifiers : [],
    )
    .filter((specifier) => specifier.type === "ImportSpecifier");
}

/** A helper may need a node class that the tests themselves do not name. */
function withImports(suite: string, scaffold: string): string {
  const present = namesIn(suite);
  const wanted = solutionImports(scaffold)
    .map(({ local }) => local.name)
    .filter((name) => !present.includes(name) && uses(suite, name));
  const at = solutionImports(suite)[0]?.end;
  return at === undefined ? suite : [suite.slice(0, at), ...wanted].join(", ") + suite.slice(at);
}

export function finishSuite({ source, leftOut, scaffold, kept }: Draft, testsIn: (source: string) => Span[]): string {
  if (parseSource(source).syntaxError) return source;
  const narrowed = withoutTests(
    source,
    testsIn(source),
    leftOut.map(({ node }) => node),
  ).replace(PLACEHOLDER, "");
  return withoutUnused(
    withImports(withHelpers(narrowed, scaffold), scaffold),
    declaredNames(parseSource(kept).program),
    testsIn,
  );
}
