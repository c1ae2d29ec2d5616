// The plain values of a test's expressions.
import { child, descendants, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import { numberIn } from "./literals.ts";
import { isName, type Read, type Syntax } from "./syntax.ts";

// These turn a statement's arrays into nodes and back, so they are transparent.
const TO_NODES = /^to(List|Tree|_list|_tree)$/;
const FROM_NODES = /^from(List|Tree|_list|_tree)$/;
const WORDS: Record<string, unknown> = { true: true, false: false, null: null };
const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "**": (left, right) => left ** right,
  "<<": (left, right) => left * 2 ** right,
};

export function allOf(nodes: SyntaxNode[], read: Read): unknown[] | undefined {
  const values = nodes.map((node) => read(node));
  return values.includes(undefined) ? undefined : values;
}

/** The value of a number or of arithmetic on numbers, as if no integer could overflow. */
export function computed(node: SyntaxNode, read: Read): number | undefined {
  if (node.type === "number") return numberIn(node)?.number;
  const operator = child(node, "operator")?.type ?? "";
  if (!/^(unary|binary)_/.test(node.type)) return undefined;
  const left = node.type.startsWith("unary") ? 0 : read(child(node, "left"));
  const right = typeof left === "number" ? read(node.children.at(-1)) : undefined;
  const result =
    typeof left === "number" && typeof right === "number" ? ARITHMETIC[operator]?.(left, right) : undefined;
  return result !== undefined && Math.abs(result) <= Number.MAX_SAFE_INTEGER ? result || 0 : undefined;
}

/** The same where integers have 32 bits, unless something in the expression is wider. */
export function computedInInts(node: SyntaxNode, read: Read): number | undefined {
  const result = computed(node, read);
  if (result === undefined || (result >= -(2 ** 31) && result < 2 ** 31)) return result;
  const isWide = (part: SyntaxNode): boolean => {
    const { number = 0, isWhole = true, suffix = "" } = numberIn(part) ?? {};
    return !isWhole || suffix.includes("l") || (Math.abs(number) >= 2 ** 31 && !/^-?0/.test(part.text));
  };
  return descendants(node).some(isWide) ? result : undefined;
}

/** A cast that leaves a number as it is. */
export function cast(node: SyntaxNode, read: Read): unknown {
  const [type, value] = [child(node, "type")?.text ?? "", read(child(node, "value"))];
  if (typeof value !== "number") return value === null ? null : undefined;
  const fits = type === "int" ? value === (value | 0) : /^long( long)?$/.test(type) && Number.isInteger(value);
  return fits || type === "double" ? value : undefined;
}

/** Variables that are used exactly once, after they are set. One that is used twice may have changed in between. */
function constantsIn({ definitions }: Syntax, test: SyntaxNode): Map<string, SyntaxNode> {
  const nodes = descendants(test);
  const mentions = nodes.filter((node) => isName(node) && node.field !== "attribute");
  const members = new Set(
    nodes.flatMap((node) => (child(node, "object") && child(node, "name")) || child(node, "field")),
  );
  return new Map(
    nodes.flatMap(definitions).flatMap(({ name, value }) => {
      const [, use, more] = mentions.filter((node) => node.value === name && !members.has(node));
      return value && use && !more && use.start >= value.end ? [[name, value] as const] : [];
    }),
  );
}

/** `unwrap` looks through variables and converters. */
export function valuesOf(syntax: Syntax, test: SyntaxNode): { read: Read; unwrap(node: SyntaxNode): SyntaxNode } {
  const constants = constantsIn(syntax, test);
  const known = new Map<SyntaxNode, unknown>();

  function unwrap(node: SyntaxNode): SyntaxNode {
    const { name = "", args = [] } = syntax.call(node) ?? {};
    const inner = isName(node) ? constants.get(node.value) : FROM_NODES.test(name) && args.length === 1 && args[0];
    return inner ? unwrap(inner) : node;
  }

  function plainValue(node: SyntaxNode): unknown {
    if (node.type === "string") return node.value;
    if (Object.hasOwn(WORDS, node.type)) return WORDS[node.type];
    const { name = "", args = [] } = syntax.call(node) ?? {};
    const only = TO_NODES.test(name) && args.length === 1 ? read(args[0]) : undefined;
    return Array.isArray(only) ? only : syntax.value(node, read);
  }

  function read(node: SyntaxNode | undefined): unknown {
    if (node && !known.has(node)) known.set(node, plainValue(unwrap(node)));
    return node && known.get(node);
  }

  return { read, unwrap };
}
