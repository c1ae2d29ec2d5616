import { parserFor, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import type { Language } from "../../language.ts";
import { mutantsBy } from "../mutants.ts";
import { addTest, copyTest } from "./add-test.ts";
import { bodyStart, fingerprintOf, readCode } from "./code.ts";
import { editsIn } from "./edits.ts";
import { moduleFrom, suiteFrom } from "./fenced-files.ts";
import { finishSuite } from "./finish-suite.ts";
import { readSnippet } from "./snippet.ts";
import type { Reader, Syntax } from "./syntax.ts";
import { readSuite } from "./test-file.ts";

/** The members of a Language that read and edit source. */
export type SourceTools = Pick<
  Language,
  | "readTests"
  | "readCode"
  | "readSnippet"
  | "fingerprint"
  | "addTest"
  | "copyTest"
  | "finishSuite"
  | "fromFence"
  | "comment"
  | "bodyStart"
  | "mutants"
>;

export async function sourceToolsFor(syntax: Syntax): Promise<SourceTools> {
  const parse = await parserFor(syntax.dialect);
  function normalized(node: SyntaxNode): SyntaxNode {
    const children = node.children.filter(({ type }) => type !== "line_continuation").map(normalized);
    return { ...syntax.normalize({ ...node, children }), field: node.field };
  }
  const reader: Reader = {
    ...syntax,
    parse(source) {
      const { root, errorLine } = parse(source);
      return { root: normalized(root), errorLine };
    },
  };
  return {
    readTests: (path, source, solutionName) => readSuite(reader, path, source, solutionName),
    readCode: (source) => readCode(reader, source),
    readSnippet: (source, signature) => readSnippet(reader, source, signature),
    fingerprint: (source) => fingerprintOf(reader, source),
    addTest: (suite, test) => addTest(reader, suite, test),
    copyTest: (suite, source, { node }) => copyTest(reader, suite, source, node),
    finishSuite: (draft) => finishSuite(reader, draft),
    fromFence: {
      tests: (suite, code) => suiteFrom(reader, suite, code),
      code: (code, names) => moduleFrom(reader, code, names),
    },
    comment: (text) => `${syntax.commentMark} ${text}`,
    bodyStart: (source, name) => bodyStart(reader, source, name),
    mutants: (source) => mutantsBy(editsIn(syntax, source, reader.parse(source).root), source),
  };
}
