// Rewrites two idioms that LeetCode's compiler takes and the machine's may not. Lines keep their numbers.
import { child, descendants, type Parse, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import { type Edit, edited, namesIn } from "./outline.ts";

/** What rewritten code needs. */
export const PORTING_INCLUDE = '#include "porting.inc"';
/** What g++ says of an array that `withoutCapturedArrays` rewrites. */
export const CAPTURED_ARRAY = /variably-modified type|has variable size|use of deleted function .*~<lambda>/;
const EXPLICIT_THIS = /(?<=\]\s*\(\s*)this(?=\s+(const\s+)?auto\b)/g;

/** A lambda that calls itself through `this auto&& self`. */
export function withoutExplicitThis(parse: Parse, source: string): string {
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

/** The edits for one statement of a block, if it declares an array of variable length that a lambda uses. */
function arrayEdits(statement: SyntaxNode, block: SyntaxNode): Edit[] {
  const [type, ...declarators] = statement.children;
  if (statement.type !== "declaration" || type?.field !== "type") return [];
  const later = descendants(block).filter(({ start }) => start >= statement.end);
  const edits: Edit[] = [];
  let isChanged = false;
  const statements = declarators.map((declarator) => {
    const { name = "", sizes } = arrayOf(declarator);
    const uses = (kind: string): SyntaxNode[] => later.filter((node) => node.type === kind && namesIn(node).has(name));
    const isVariable = sizes.every(Boolean) && sizes.some((size) => size && namesIn(size).size > 0);
    const sizeofs = uses("sizeof_expression");
    const isOfWhole = ({ children }: SyntaxNode): boolean => children.at(-1)?.text === name;
    if (!isVariable || uses("lambda_expression").length === 0 || !sizeofs.every(isOfWhole))
      return `${type.text} ${declarator.text};`;
    isChanged = true;
    const owner = `${name}_tdd_pair`;
    edits.push(...sizeofs.map((node) => ({ ...node, text: `${owner}.bytes()` })));
    const lengths = sizes.map((size) => size?.text).join(", ");
    const view = sizes.length === 1 ? `auto* ${name} = ${owner}.items;` : `auto& ${name} = ${owner};`;
    return `tdd_pair::VariableArray<${type.text}, ${sizes.length}> ${owner}{${lengths}}; ${view}`;
  });
  const text = statements.join(" ").replaceAll("\n", " ") + statement.text.replace(/[^\n]/g, "");
  return isChanged ? [{ ...statement, text }, ...edits] : [];
}

/** g++ cannot capture such an array if it has rows, or pass such a lambda to a template. */
export function withoutCapturedArrays(parse: Parse, source: string): string {
  const blocks = descendants(parse(source).root).filter(({ type }) => type === "compound_statement");
  const edits = blocks.flatMap((block) => block.children.flatMap((statement) => arrayEdits(statement, block)));
  return edited(source, edits);
}
