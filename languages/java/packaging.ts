// Makes a solution compile as it does on LeetCode, however it is packaged. No line moves.
import { child, descendants, type Parse, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import { type Compiled, type CompileError, NO_RESULT, type WarmCompiler } from "./compiler.ts";
import { blanked, edited } from "./edits.ts";
import { IMPLICIT_IMPORTS } from "./imports.ts";

const UNKNOWN_PACKAGE = /^compiler\.err\.(doesnt\.exist|import\.static|cant\.resolve\.location$)/;
const NEWER_SYNTAX = /^compiler\.err\.(preview\.feature\.disabled|feature\.not\.supported)/;
const LEETCODE_RELEASE = 21;
/** The end of a reference to a method that the library gained between 17 and LeetCode's release. */
const NEWER_METHOD =
  /(\.|::)\s*((get|add|remove|put)(First|Last)|(poll)?(First|Last|first|last)Entry|reversed|sequenced\w+|new\w*Hash(Map|Set)|clamp|ceil(Div|Mod)\w*|(divide|floorDiv)Exact|unsignedMultiplyHigh|repeat|splitWithDelimiters)$/;

/** The classes that LeetCode defines for a solution. */
export const GIVEN_CLASSES =
  "ListNode TreeNode Node NestedInteger Employee MountainArray GuessGame VersionControl SolBase Pair".split(" ");

function isHeader({ type }: SyntaxNode): boolean {
  return type === "import_declaration" || type === "package_declaration";
}

/** Without a byte order mark, a shebang or a package, and with a class around methods that have none. */
export function inClass(parse: Parse, written: string): string {
  const source = written.replace(/^\uFEFF?(#!.*)?/, "");
  const { root, errorLine } = parse(source);
  const edits = root.children.filter(({ type }) => type === "package_declaration").map(blanked);
  const first = root.children.find((node) => !isHeader(node));
  if (!first || errorLine || !root.children.some(({ type }) => type === "method_declaration"))
    return edited(source, edits);
  const name = /\bclass\s+Solution\b/.test(source) ? "Main" : "Solution";
  return `${edited(source, [...edits, { start: first.start, text: `class ${name} { ` }])}\n}\n`;
}

export interface CompiledSolution extends Compiled {
  /** The errors come of this machine's JDK or packages, and LeetCode may well compile it. */
  isUnjudged?: boolean;
}

function importsIn(parse: Parse, source: string): SyntaxNode[] {
  return parse(source, ["class_declaration"]).root.children.filter(({ type }) => type === "import_declaration");
}

/** `source` has been through `inClass`. `others` are compiled with it, as they are. */
export async function compileSolution(
  { parse, compiler, signal }: { parse: Parse; compiler: WarmCompiler; signal?: AbortSignal },
  path: string,
  source: string,
  others: Record<string, string> = {},
): Promise<CompiledSolution> {
  const compile = (text: string): Promise<Compiled> =>
    compiler.compile({ [path]: IMPLICIT_IMPORTS + text, ...others }, signal);
  const compiled = await compile(source);
  if (compiled.errors.length === 0) return compiled;
  if (compiled.errors.some(({ code }) => code === NO_RESULT)) return { ...compiled, isUnjudged: true };
  const own = compiled.errors.filter(({ file }) => file === path);
  // Repositories import their node classes from packages of their own, and often more that is never used.
  const unknown = importsIn(parse, source).filter(({ start, text }) => {
    const line = source.slice(0, start).split("\n").length;
    return own.some((error) => error.line === line && UNKNOWN_PACKAGE.test(error.code) && text.includes(error.span));
  });
  const { errors, classes } = unknown.length > 0 ? await compile(edited(source, unknown.map(blanked))) : compiled;
  const lacksPackage = unknown.some(
    ({ text }) => !/\sjava\./.test(text) && !GIVEN_CLASSES.some((name) => text.includes(`.${name}`)),
  );
  if (lacksPackage && errors.some(({ file, code }) => file === path && code.startsWith("compiler.err.cant.resolve")))
    return { ...compiled, isUnjudged: true };
  const isOlder = compiler.jdk.release < LEETCODE_RELEASE;
  const isNewer = ({ code, span }: CompileError): boolean =>
    NEWER_SYNTAX.test(code) || (isOlder && /cant\.resolve|invalid\.mref/.test(code) && NEWER_METHOD.test(span));
  const hasNewerSyntax = isOlder && descendants(parse(source).root).some(({ type }) => type === "record_pattern");
  return { classes, errors, isUnjudged: errors.length > 0 && (hasNewerSyntax || errors.every(isNewer)) };
}

/** The types in the head of a class's first public method or constructor. Later ones may pass its own helpers around. */
function entryTypes(declaration: SyntaxNode): (SyntaxNode | undefined)[] {
  const members = child(declaration, "body")?.children.filter((member) => child(member, "parameters")) ?? [];
  const entry = members.find(({ text }) => /^(@\w+\s+)*public\s/.test(text)) ?? members[0];
  return [child(entry, "type"), child(entry, "parameters")];
}

/** LeetCode compiles a solution together with the classes that it gives, so a copy of one would be a duplicate. */
export function submissionText(parse: Parse, written: string): string {
  const source = inClass(parse, written.replaceAll("\r\n", "\n"));
  const { children } = parse(source).root;
  const nameOf = (node: SyntaxNode): string => child(node, "name")?.text ?? "";
  const heads = children
    .filter((node) => !GIVEN_CLASSES.includes(nameOf(node)))
    .filter((node, _, all) => nameOf(node) === "Solution" || !all.some((one) => nameOf(one) === "Solution"))
    .flatMap((node) => [child(node, "superclass"), ...entryTypes(node)])
    .flatMap(descendants)
    .map(({ text }) => text);
  const isGiven = (name: string): boolean => GIVEN_CLASSES.includes(name) && name !== "Pair" && heads.includes(name);
  const copies = children.filter((node) =>
    isGiven(node.type === "import_declaration" ? (/(\w+)\s*;$/.exec(node.text)?.[1] ?? "") : nameOf(node)),
  );
  return `${edited(
    source,
    copies.map(({ start, end }) => ({ start, end, text: "" })),
  ).trim()}\n`;
}
