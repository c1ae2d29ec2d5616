// Rewrites two idioms that LeetCode's compiler takes and the machine's may not. Lines keep their numbers.
import { child, descendants, type Parse, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import type { Compiler } from "./compiler.ts";
import { type Edit, edited, namesIn } from "./outline.ts";

const EXPLICIT_THIS = /(?<=\]\s*\(\s*)this(?=\s+(const\s+)?auto\b)/g;

/** A lambda that calls itself through `this auto&& self`. */
function withoutExplicitThis(parse: Parse, source: string): string {
  const places = [...source.matchAll(EXPLICIT_THIS)].map(({ index }) => index);
  if (places.length === 0) return source;
  const plain = source.replace(EXPLICIT_THIS, "    ");
  const edits = descendants(parse(plain).root).flatMap((node): Edit[] => {
    const head = node.type === "lambda_expression" ? child(node, "declarator") : undefined;
    if (!head || !places.some((at) => head.start < at && at < head.end)) return [];
    return [
      { start: node.start, end: node.start, text: "tdd_pair::recursive(" },
      { start: node.end, end: node.end, text: ")" },
    ];
  });
  return edited(plain, edits);
}

function arrayOf(declarator: SyntaxNode | undefined): { name?: string; sizes: (SyntaxNode | undefined)[] } {
  if (declarator?.type !== "array_declarator")
    return { name: declarator?.type === "identifier" ? declarator.text : undefined, sizes: [] };
  const { name, sizes } = arrayOf(child(declarator, "declarator"));
  return { name, sizes: [...sizes, child(declarator, "size")] };
}

/** The edits for one statement of a block, if it declares arrays with rows of variable length that a lambda uses. */
function arrayEdits(statement: SyntaxNode, block: SyntaxNode): Edit[] {
  const [type, ...declarators] = statement.children;
  const arrays = declarators.map(arrayOf);
  const isTable = ({ name, sizes }: (typeof arrays)[number]): boolean =>
    name !== undefined && sizes.length > 1 && sizes.every(Boolean);
  if (statement.type !== "declaration" || type?.field !== "type" || !arrays.every(isTable)) return [];
  const mentions = (node: SyntaxNode): boolean => arrays.some(({ name = "" }) => namesIn(node).has(name));
  const later = descendants(block).filter(({ start }) => start >= statement.end);
  const isCaptured = later.some((node) => node.type === "lambda_expression" && mentions(node));
  const isVariable = arrays.some(({ sizes }) => sizes.slice(1).some((size) => size && namesIn(size).size > 0));
  const sizeofs = later.filter((node) => node.type === "sizeof_expression" && mentions(node));
  const isOfWhole = ({ children }: SyntaxNode): boolean => arrays.some(({ name }) => name === children.at(-1)?.text);
  if (!isCaptured || !isVariable || !sizeofs.every(isOfWhole)) return [];
  const declared = arrays.map(
    ({ name, sizes }) =>
      `tdd_pair::VariableArray<${type.text}, ${sizes.length}> ${name}{${sizes.map((size) => size?.text).join(", ")}};`,
  );
  return [
    { ...statement, text: declared.join(" ") + statement.text.replace(/[^\n]/g, "") },
    ...sizeofs.map((node) => ({ ...node, text: `${node.children.at(-1)?.text}.bytes()` })),
  ];
}

function withoutCapturedArrays(parse: Parse, source: string): string {
  const blocks = descendants(parse(source).root).filter(({ type }) => type === "compound_statement");
  const edits = blocks.flatMap((block) => block.children.flatMap((statement) => arrayEdits(statement, block)));
  return edited(source, edits);
}

export function portedTo({ hasExplicitThis, isClang }: Compiler, parse: Parse, source: string): string {
  const plain = hasExplicitThis ? source : withoutExplicitThis(parse, source);
  return isClang ? plain : withoutCapturedArrays(parse, plain);
}
