// Copies a test from one file into another by insertions alone, so that all else in that file stays as it is.
import type { ImportDeclaration, Node, Span } from "oxc-parser";
import { appendTest } from "./fenced-files.ts";
import { holds, withComments } from "./finish-suite.ts";
import { PLACEHOLDER } from "./scaffold.ts";
import { nodesIn, parseSource } from "./syntax.ts";

const HOOKS = /^(before|after)(Each|All)$/;

/** The file's statements, or those of a `describe`. */
interface Block {
  statements: Node[];
  /** Where its text ends, ahead of any closing brace. */
  end: number;
}

interface Insertion {
  at: number;
  text: string;
}

function calleeOf(statement: Node): { name: string; args: Node[] } | undefined {
  const call = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  if (call?.type !== "CallExpression" || call.callee.type !== "Identifier") return undefined;
  return { name: call.callee.name, args: call.arguments };
}

function describeIn(statement: Node): (Block & { title: unknown }) | undefined {
  const { name, args: [title, callback] = [] } = calleeOf(statement) ?? {};
  const isFunction = callback?.type === "ArrowFunctionExpression" || callback?.type === "FunctionExpression";
  if (name !== "describe" || !isFunction || callback.body?.type !== "BlockStatement") return undefined;
  return {
    title: title?.type === "Literal" && title.value,
    statements: callback.body.body,
    end: callback.body.end - 1,
  };
}

function identifiersIn(root: unknown): string[] {
  return [...nodesIn(root)].flatMap((node) => (node.type === "Identifier" ? node.name : []));
}

function namesOf(statement: Node): string[] {
  if (statement.type === "ImportDeclaration") return statement.specifiers.map(({ local }) => local.name);
  if (statement.type === "VariableDeclaration") return statement.declarations.flatMap(({ id }) => identifiersIn(id));
  return "id" in statement ? identifiersIn(statement.id) : [];
}

/** The blocks around the test that both files have, outermost first, and the statement that only `from` has. */
function sharedBlocks(from: Block, to: Block, test: Span): { pairs: [Block, Block][]; added?: Node } {
  const added = from.statements.find((statement) => holds(statement, test));
  const inner = added && describeIn(added);
  const twin = inner && to.statements.map(describeIn).findLast((block) => block?.title === inner.title);
  const rest = inner && twin ? sharedBlocks(inner, twin, test) : { pairs: [], added };
  return { ...rest, pairs: [[from, to], ...rest.pairs] };
}

function importing(wanted: string[], donor: ImportDeclaration, source: string, to: Block): Insertion[] {
  const specifiers = donor.specifiers.filter(({ local }) => wanted.includes(local.name));
  const imports = to.statements.filter((statement) => statement.type === "ImportDeclaration");
  const last = imports
    .filter((own) => own.source.value === donor.source.value && own.importKind === donor.importKind)
    .flatMap((own) => own.specifiers)
    .findLast(({ type }) => type === "ImportSpecifier");
  const texts = specifiers.map(({ start, end }) => source.slice(start, end));
  if (specifiers.length === 0) return [];
  const areNamed = specifiers.every(({ type }) => type === "ImportSpecifier");
  if (last && areNamed) return [{ at: last.end, text: `, ${texts.join(", ")}` }];
  const keyword = donor.importKind === "type" ? "import type" : "import";
  const text = areNamed
    ? `${keyword} { ${texts.join(", ")} } from ${donor.source.raw};`
    : source.slice(donor.start, donor.end);
  return [{ at: imports[0]?.start ?? 0, text: `${text}\n` }];
}

/** With the helpers, hooks and imports of `source` that the test needs and `suite` lacks, and in its line endings. */
export function copyTest(suite: string, source: string, test: Span): string {
  const inOwnEndings = (text: string): string => text.replace(/\r?\n/g, suite.includes("\r\n") ? "\r\n" : "\n");
  const kept = suite.replace(PLACEHOLDER, "");
  const { program, syntaxError } = parseSource(kept);
  // A file that is being edited has no outline to go by.
  if (syntaxError) return inOwnEndings(appendTest(suite, source.slice(test.start, test.end)));
  const file = { statements: program.body, end: kept.length };
  const { pairs, added } = sharedBlocks({ statements: parseSource(source).program.body, end: 0 }, file, test);
  if (!added) return suite;

  const own = pairs.flatMap(([, to]) => to.statements);
  const present = own.flatMap(namesOf);
  const offered = pairs.flatMap(([from]) => from.statements);
  const hookOf = (statement: Node): string | undefined => HOOKS.exec(calleeOf(statement)?.name ?? "")?.[0];
  const needed = new Set([added, ...offered.filter((one) => hookOf(one) && !own.map(hookOf).includes(hookOf(one)))]);
  const wanted: string[] = [];
  for (const statement of needed) {
    if (statement.type === "ImportDeclaration") continue;
    wanted.push(...identifiersIn(statement).filter((name) => !present.includes(name)));
    for (const other of offered) if (namesOf(other).some((name) => wanted.includes(name))) needed.add(other);
  }

  function textOf(statement: Node): string {
    const { start } = withComments(source, statement);
    const from = kept.includes(source.slice(start, statement.start).trim()) ? statement.start : start;
    return /[ \t]*$/.exec(source.slice(0, from))?.[0] + source.slice(from, statement.end);
  }
  const insertions = pairs.flatMap(([from, to], depth): Insertion[] => {
    const copied = from.statements.filter((statement) => needed.has(statement));
    const imports = copied.flatMap((one) =>
      one.type === "ImportDeclaration" ? importing(wanted, one, source, to) : [],
    );
    const text = copied.flatMap((one) => (one.type === "ImportDeclaration" ? [] : textOf(one))).join("\n\n");
    if (text === "") return imports;
    const inner = pairs[depth + 1]?.[1];
    const next = inner && to.statements.find(({ start, end }) => start < inner.end && inner.end < end);
    const before = kept.slice(0, next ? withComments(kept, next).start : to.end).trimEnd();
    const gap = before === "" ? "" : before.endsWith("{") ? "\n" : "\n\n";
    const isLineEnd = /^[ \t]*\r?\n/.test(kept.slice(before.length));
    return [...imports, { at: before.length, text: `${gap}${text}${isLineEnd ? "" : "\n"}` }];
  });
  return insertions
    .sort((one, other) => one.at - other.at)
    .reduceRight((whole, { at, text }) => whole.slice(0, at) + inOwnEndings(text) + whole.slice(at), kept);
}
