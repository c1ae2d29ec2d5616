import type { SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import type { Draft } from "../../language.ts";
import { syntaxErrorIn } from "./code.ts";
import { withImports } from "./imports.ts";
import { type Block, blockIn, extentOf, fileBlock, testClassIn, without, withoutPlaceholder } from "./layout.ts";
import { definitionsIn, holds, mentionsIn, type Reader, type Span } from "./syntax.ts";
import { testFileOf } from "./test-file.ts";

/** The statements of the file and of the blocks that hold tests, outermost first, each with the tests that it holds. */
function removableIn(reader: Reader, source: string): { node: SyntaxNode; held: Span[] }[] {
  const file = fileBlock(reader, source);
  const home = testClassIn(reader, source, file)?.owner;
  const tests = testFileOf(reader, source).tests.map(({ node }) => node);
  const visit = (block: Block | undefined): { node: SyntaxNode; held: Span[] }[] =>
    block?.statements.flatMap((node) => {
      const held = tests.filter((test) => holds(node, test));
      const inner = node === home || held.length > 0 ? visit(blockIn(reader, source, node)) : [];
      return node === home ? inner : [{ node, held }, ...inner];
    }) ?? [];
  return visit(file);
}

/** A class goes with its last test. */
function withoutTests(reader: Reader, source: string, leftOut: Span[]): string {
  const gone = removableIn(reader, source)
    .filter(({ held }) => held.length > 0 && held.every((test) => leftOut.some(({ start }) => start === test.start)))
    .map(({ node }) => node);
  return gone
    .filter((node) => !gone.some((other) => other !== node && holds(other, node)))
    .reduceRight((text, node) => without(text, extentOf(reader, text, node)), source);
}

function withoutUnused(reader: Reader, source: string, kept: string[]): string {
  const everywhere = mentionsIn(reader.parse(source).root);
  const count = (mentions: string[], name: string): number => mentions.filter((one) => one === name).length;
  const unused = removableIn(reader, source).find(({ node, held }) => {
    const names = held.length > 0 || reader.isHook(node) ? [] : reader.definitions(node).map(({ name }) => name);
    const isUnused = (name: string): boolean =>
      !kept.includes(name) && count(everywhere, name) === count(mentionsIn(node), name);
    return names.length > 0 && names.every(isUnused);
  });
  return unused ? withoutUnused(reader, without(source, extentOf(reader, source, unused.node)), kept) : source;
}

export function finishSuite(reader: Reader, { source, leftOut, scaffold, kept }: Draft): string {
  if (syntaxErrorIn(reader, source, reader.parse(source))) return source;
  const spans = leftOut.map(({ node }) => node);
  const narrowed = withoutPlaceholder(reader, withoutTests(reader, source, spans));
  const names = definitionsIn(reader, reader.parse(kept).root).map(({ name }) => name);
  // Where the grammar has lost its way, a use could be out of sight.
  const isClear = reader.parse(narrowed).errorLine === undefined;
  return withImports(reader, isClear ? withoutUnused(reader, narrowed, names) : narrowed, scaffold);
}
