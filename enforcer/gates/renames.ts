// Tells tests that were adapted to new names from tests that now check something else.
import { dialectOf } from "../source/dialects.ts";
import { descendants, type SyntaxNode } from "../source/syntax-tree.ts";
import { supportOnlyIn, type TestFile, testsOnlyIn } from "../source/tests.ts";
import { firstLine } from "../text.ts";
import type { GateFinding } from "./wording.ts";
import type { WrittenEvidence } from "./written.ts";

const NAME = /identifier$|^(self|super|crate|this)$/;
const MODULES = ["self", "super", "crate"];
const QUALIFIER = /^(\.|::)$/;
/** A module's path, as a mock names it. */
const PATH = /^[\p{L}@.][\w@-]*([./:]+[\w@-]+)+$/u;
const DECLARES = /^(name|left|pattern|parameters?)$/;
const DECLARATION = /declarat|definition|assignment|_spec$|_item$|parameter|arrow_function/;
const LINE_CHARACTERS = 200;

export interface RenameEvidence extends Pick<WrittenEvidence, "files"> {
  /** The words in the project's source and in its paths, before the refactoring. */
  sourceWords: Set<string>;
}

interface Piece {
  label: string;
  node: SyntaxNode;
  title?: SyntaxNode;
}

/** With no grammar, as in a snapshot file, any word may be a name. */
function tokensInLine(line: string): (string | string[])[] {
  return [...line.matchAll(/([\p{L}_$][\p{L}\d_$]*)|\S/gu)].map(([text, word]) => (word ? [word] : text));
}

/** A name with its qualifiers is one token, as a list of its parts, since a function may move to another module. */
function tokensOf({ node, title }: Piece): (string | string[])[] {
  const tokens: (string | string[])[] = [];
  const leaves = descendants(node).filter((one) => one.children.length === 0 && one.start !== title?.start);
  for (const [index, leaf] of leaves.entries()) {
    const [owner, dot] = [leaves[index - 2], leaves[index - 1]];
    const chain = tokens.at(-2);
    const isQualified = Array.isArray(chain) && QUALIFIER.test(dot?.type ?? "") && owner?.end === dot?.start;
    if (leaf.type === "line") tokens.push(...tokensInLine(leaf.value));
    else if (!NAME.test(leaf.type)) tokens.push(PATH.test(leaf.value) ? (leaf.value.match(/\w+/g) ?? []) : leaf.value);
    else if (isQualified) tokens.splice(-2, 2, [...chain, leaf.value]);
    else tokens.push([leaf.value]);
  }
  return tokens;
}

function declaredIn({ tests, support }: TestFile): string[] {
  const nodes = [...tests.map(({ node }) => node), ...support].flatMap(descendants);
  const names = nodes.flatMap(({ type, children }) =>
    DECLARATION.test(type) ? children.filter(({ field }) => DECLARES.test(field ?? "")) : [],
  );
  return names.flatMap(descendants).map(({ value }) => value);
}

/** Only the project's own names may go, so that a matcher cannot become a weaker one. */
function isRenamed(old: Piece, now: Piece, isOwn: (name: string) => boolean): boolean {
  const [before, after] = [tokensOf(old), tokensOf(now)];
  return (
    before.length === after.length &&
    before.every((was, index) => {
      const is = after[index];
      if (!Array.isArray(was) || !Array.isArray(is)) return was === is;
      return was.join() === is.join() || (was.some(isOwn) && was.every((name) => is.includes(name) || isOwn(name)));
    })
  );
}

/** The tests and helpers of `file` that `other` does not hold in the same form. */
function piecesOnlyIn(file: TestFile, other: TestFile): Piece[] {
  return [
    ...testsOnlyIn(file, other).map(({ name, node, title }) => ({ label: name, node, title })),
    ...supportOnlyIn(file, other).map((node) => ({
      label: firstLine(node.text.trim()).slice(0, LINE_CHARACTERS),
      node,
    })),
  ];
}

/** Each earlier test and helper is still in one of the files, with at most other names in it. */
export function onlyRenamed({ files, sourceWords }: RenameEvidence): GateFinding[] {
  const unclaimed = files.flatMap(({ before, after }) => piecesOnlyIn(after, before));
  for (const { before, after } of files) {
    const declared = new Set(declaredIn(before));
    // A word that is still in such a file was a value there, and no name.
    const kept = new Set(dialectOf(after.path) ? [] : after.support.flatMap(({ text }) => tokensInLine(text).flat()));
    const isOwn = (name: string): boolean =>
      !kept.has(name) && (sourceWords.has(name) || declared.has(name) || MODULES.includes(name));
    for (const old of piecesOnlyIn(before, after)) {
      const index = unclaimed.findIndex((now) => isRenamed(old, now, isOwn));
      if (index < 0) return [{ code: "not-only-renamed", data: { path: before.path, name: old.label } }];
      unclaimed.splice(index, 1);
    }
  }
  return [];
}

/** Whether the tests now use a name that neither they nor the source had. */
export function hasNewName(files: RenameEvidence["files"], sourceWords: Set<string>): boolean {
  const namesIn = (file: TestFile, other: TestFile): string[] =>
    piecesOnlyIn(file, other).flatMap(tokensOf).filter(Array.isArray).flat();
  const old = new Set(files.flatMap(({ before, after }) => namesIn(before, after)));
  return files.some(({ before, after }) =>
    namesIn(after, before).some((name) => !old.has(name) && !sourceWords.has(name)),
  );
}
