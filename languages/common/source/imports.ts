import { posix } from "node:path";
import type { SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { extentOf, fileBlock, type Insertion, withInsertions } from "./layout.ts";
import { boundBy, definitionsIn, type Import, namesIn, type Reader } from "./syntax.ts";

function importsOf(reader: Reader, statements: SyntaxNode[]): (Import & { node: SyntaxNode })[] {
  return statements.flatMap((node) => reader.imports(node).map((one) => ({ ...one, node })));
}

/** `suite` with the imports of `donor` that it needs and lacks. One that names nothing is taken to be needed. */
export function withImports(reader: Reader, suite: string, donor: string): string {
  const { statements } = fileBlock(reader, suite);
  const own = importsOf(reader, statements);
  const present = statements.flatMap((one) => [
    ...boundBy(reader, one),
    ...definitionsIn(reader, one).flatMap(({ kind, name }) => (kind === "class" ? name : [])),
  ]);
  const used = new Set(statements.filter((one) => !reader.dialect.isImport(one)).flatMap(namesIn));
  // Python's `__future__` and Java's package must stay first. Otherwise the donor's order holds, as C++ needs.
  let previous = statements.findLast(({ type }) => /^(future_import_statement|package_declaration)$/.test(type));
  const start = own[0]?.node.start ?? /^\uFEFF?(#!.*\n)?/.exec(suite)?.[0].length ?? 0;
  const insertions = importsOf(reader, fileBlock(reader, donor).statements).flatMap((offered): Insertion[] => {
    const twins = own.filter(({ module }) => posix.basename(module) === posix.basename(offered.module));
    previous = twins.at(-1)?.node ?? previous;
    const texts = offered.names.flatMap(({ name, text }) => (used.has(name) && !present.includes(name) ? text : []));
    if (twins.some(({ names }) => names.length === 0) || (offered.names.length > 0 && texts.length === 0)) return [];
    const lastName = offered.listing && twins.findLast(({ listing }) => listing)?.node.children.at(-1);
    if (lastName) return [{ at: lastName.end, text: `, ${texts.join(", ")}` }];
    const line = offered.listing?.(texts) ?? offered.node.text.trim();
    return [
      previous ? { at: extentOf(reader, suite, previous).end, text: `\n${line}` } : { at: start, text: `${line}\n` },
    ];
  });
  return withInsertions(suite, insertions);
}
