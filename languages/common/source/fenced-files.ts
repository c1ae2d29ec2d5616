// The files that a role means by code in a fence.
import type { SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { testsOnlyIn } from "../../../enforcer/source/tests.ts";
import { addTest, copyTest } from "./add-test.ts";
import { syntaxErrorIn } from "./code.ts";
import { withImports } from "./imports.ts";
import { extentOf, INDENT, indented, textOf, without } from "./layout.ts";
import { type Definition, definitionsIn, type Reader, SOLUTION_CLASS } from "./syntax.ts";
import { testFileOf } from "./test-file.ts";

/** Finds a test in code that does not parse, too. */
const TEST = /^\s*(def test|@(Parameterized)?Test\b|TEST(_[FP])?\s*\()/m;

/** A fence with just tests, and what they need, adds them to the current file. */
export function suiteFrom(reader: Reader, current: string, fenced: string): string | undefined {
  if (!TEST.test(fenced)) return undefined;
  if (reader.parse(fenced).root.children.some(reader.marksTestFile)) return fenced;
  const code = indented(reader, fenced, "");
  if (syntaxErrorIn(reader, code, reader.parse(code))) return addTest(reader, current, code);
  return testsOnlyIn(testFileOf(reader, code), testFileOf(reader, current)).reduce(
    (suite, { name, title, node, fingerprint }) => {
      const isBareMethod = name === title.text && reader.classFor?.(node);
      if (isBareMethod) return withImports(reader, addTest(reader, suite, node.text), code);
      // A class of tests comes whole, with its first test.
      const isThere = testFileOf(reader, suite).tests.some((one) => one.fingerprint === fingerprint);
      return isThere ? suite : copyTest(reader, suite, code, node);
    },
    current,
  );
}

/** The class stands where the last of its members stood. */
function inClass(reader: Reader, code: string, members: SyntaxNode[]): string {
  const { opening, closing } = reader.solutionClass;
  const body = members.map((member) => textOf(reader, code, member, INDENT)).join("\n\n");
  const [last, ...earlier] = members.map((member) => extentOf(reader, code, member)).reverse();
  const whole = `${code.slice(0, last?.start)}${opening}\n${body}${closing}${code.slice(last?.end)}`;
  return `${earlier.reduce(without, whole)}\n`;
}

/** The code must have the solution's class, or define the first of the names. */
export function moduleFrom(reader: Reader, fenced: string, [name = ""]: string[]): string | undefined {
  const classes = [...fenced.matchAll(/^[ \t]*(?:\w+ +)*(?:class|struct) +(\w+)\s*[^\s;]/gm)].map((match) => match[1]);
  if (classes.includes(SOLUTION_CLASS) || classes.includes(name)) return fenced;
  if (TEST.test(fenced)) return undefined;
  const code = indented(reader, fenced, "");
  const { root } = reader.parse(code);
  const isEntry = ({ kind, name: own }: Definition): boolean => kind === "function" && own === name;
  const entry = root.children.find((statement) => reader.definitions(statement).some(isEntry));
  if (!entry) return definitionsIn(reader, root).some(isEntry) ? fenced : undefined;
  const { takes, adopting } = reader.solutionClass;
  if (takes(entry) || !adopting) return inClass(reader, code, root.children.filter(takes));
  return `${code}${adopting(name)}`;
}
