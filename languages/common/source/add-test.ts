// Adds a test to a file by insertions alone, so that all else in that file stays as it is.
import type { SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { withImports } from "./imports.ts";
import {
  type Block,
  blockIn,
  extentOf,
  fileBlock,
  INDENT,
  indented,
  insertion,
  testClassIn,
  textOf,
  withInsertions,
  withoutPlaceholder,
} from "./layout.ts";
import { boundBy, holds, mentionsIn, type Reader, type Span } from "./syntax.ts";
import { testFileOf } from "./test-file.ts";

/** Where a test goes that comes with no place of its own. */
function homeIn(reader: Reader, source: string, file: Block): Block {
  const home = testClassIn(reader, source, file);
  // A file that is being edited may have no outline to go by.
  const brace = reader.hasTestClass ? source.lastIndexOf("}") : -1;
  return home ?? (brace < 0 ? file : { ...file, end: brace, indent: INDENT });
}

export function addTest(reader: Reader, suite: string, test: string): string {
  const file = fileBlock(reader, suite);
  const add = (block: Block, text: string): string => {
    const added = insertion(reader, suite, block, [indented(reader, text, block.indent)]);
    return withoutPlaceholder(reader, withInsertions(suite, [added]));
  };
  const [first] = fileBlock(reader, indented(reader, test, "")).statements;
  const needed = first && reader.classFor?.(first);
  if (!needed) return add(homeIn(reader, suite, file), test);
  const own = file.statements
    .flatMap((statement) => blockIn(reader, suite, statement) ?? [])
    .findLast(({ name, statements }) => name?.startsWith("Test") || statements.some(reader.dialect.title));
  if (own) return add(own, test);
  return withImports(reader, add(file, `${needed.opening}\n${indented(reader, test, INDENT)}`), needed.imports);
}

/** The blocks around the test that both files have, outermost first, and the statement that only `source` has. */
function sharedBlocks(
  reader: Reader,
  suite: string,
  source: string,
  test: Span,
): { pairs: [Block, Block][]; added?: SyntaxNode } {
  const [origin, file] = [fileBlock(reader, source), fileBlock(reader, suite)];
  const isBare = origin.statements.some((statement) => holds(test, statement));
  const pairs: [Block, Block][] = [[origin, isBare ? homeIn(reader, suite, file) : file]];
  let added: SyntaxNode | undefined;
  for (const [from, to] of pairs) {
    added = from.statements.find((statement) => holds(statement, test));
    const inner = added && blockIn(reader, source, added);
    if (!inner) break;
    const twin =
      to === file && reader.hasTestClass
        ? homeIn(reader, suite, file)
        : to.statements.flatMap((one) => blockIn(reader, suite, one) ?? []).findLast(({ name }) => name === inner.name);
    if (twin) pairs.push([inner, twin]);
  }
  return { pairs, added };
}

/** With the helpers, hooks and imports of `source` that the test needs and `suite` lacks. */
export function copyTest(reader: Reader, suite: string, source: string, test: Span): string {
  const donor = withoutPlaceholder(reader, source);
  const index = testFileOf(reader, source).tests.findIndex(({ node }) => node.start === test.start);
  const { tests } = testFileOf(reader, donor);
  const span = tests[index]?.node;
  if (!span) return suite;
  const { pairs, added } = sharedBlocks(reader, suite, donor, span);
  if (!added) return suite;

  const present = pairs.flatMap(([, to]) => to.statements).flatMap((one) => boundBy(reader, one));
  const offered = pairs
    .flatMap(([from]) => from.statements)
    .filter((one) => !tests.some(({ node }) => holds(one, node)))
    .map((node) => ({ node, names: reader.definitions(node).map(({ name }) => name) }))
    .filter(({ names }) => names.some((name) => !present.includes(name)));
  const needed = new Set([added, ...offered.map(({ node }) => node).filter(reader.isHook)]);
  for (const statement of needed) {
    const used = mentionsIn(statement);
    for (const { node, names } of offered) if (names.some((name) => used.includes(name))) needed.add(node);
  }

  const insertions = pairs.flatMap(([from, to], depth) => {
    const texts = from.statements.filter((one) => needed.has(one)).map((one) => textOf(reader, donor, one, to.indent));
    const next = pairs[depth + 1]?.[1].owner;
    return texts.length > 0 ? insertion(reader, suite, to, texts, next && extentOf(reader, suite, next).start) : [];
  });
  return withImports(reader, withoutPlaceholder(reader, withInsertions(suite, insertions)), donor);
}
