// Literals in one form, however they are spelled.
import type { SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", v: "\v", a: "\x07", "\n": "" };
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([0-7]{1,3})|([ntrbfva\n\\'"]))/g;

export function leaf(node: SyntaxNode, type: string, value: string): SyntaxNode {
  return { ...node, type, value, children: [] };
}

export function unescaped(text: string): string {
  return text.replaceAll("\r", "").replace(ESCAPE, (_, byte, short, long, octal, letter) => {
    if (letter) return ESCAPES[letter] ?? letter;
    return String.fromCodePoint(octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? short ?? long, 16));
  });
}

/** It reads as a string of one, but is not the same code. */
export function character(node: SyntaxNode): SyntaxNode {
  const value = unescaped(node.text.slice(node.text.indexOf("'") + 1, -1));
  return { ...leaf(node, "string", value), children: [leaf(node, "character", "")] };
}

/** Without its semicolons, only the roles of its parts tell `for (a;;)` from `for (;a;)`. */
export function forLoop(node: SyntaxNode): SyntaxNode {
  return { ...node, value: node.children.map(({ field }) => field).join() };
}

/** Formatters split and join strings that stand side by side. */
export function joined(node: SyntaxNode): SyntaxNode {
  const { children } = node;
  const isPlain = children.every(({ type }) => type === "string");
  return isPlain ? leaf(node, "string", children.map(({ value }) => value).join("")) : node;
}

/** Its value is its sign, its decimal digits with a point if it is no integer, and its suffix. */
export function numeral(node: SyntaxNode): SyntaxNode {
  const text = node.text.toLowerCase().replace(/[_'\s]/g, "");
  const [, sign = "", digits = "", suffix = ""] =
    /^(-?)\+?(0x[\da-f]+|0[bo]\d+|[\d.]+(?:e[+-]?\d+)?)(.*)$/.exec(text) ?? [];
  if (/^(0x.*|0b[01]+|0o[0-7]+|0[0-7]*|[1-9]\d*)$/.test(digits))
    return leaf(node, "number", `${sign}${BigInt(digits.replace(/^0(?=\d)/, "0o"))}${suffix}`);
  const value = String(Number(digits));
  return leaf(node, "number", digits ? `${sign}${/^\d+$/.test(value) ? `${value}.0` : value}${suffix}` : text);
}

/** A minus sign in front of a number is a part of it. */
export function signed(node: SyntaxNode): SyntaxNode {
  const [sign, operand] = node.children;
  const isNegative = sign?.type === "-" && operand?.type === "number" && !operand.value.startsWith("-");
  return isNegative ? leaf(node, "number", `-${operand.value}`) : node;
}

/** Undefined for a number that JSON would not hold exactly. */
export function numberIn({
  type,
  value,
}: SyntaxNode): { number: number; isWhole: boolean; suffix: string } | undefined {
  const [, digits, suffix = ""] = (type === "number" && /^(-?[\d.]+(?:e[+-]\d+)?)([ulfd]*)$/.exec(value)) || [];
  const number = Number(digits) + 0;
  const isWhole = !/[.e]/.test(digits ?? "");
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? { number: number || 0, isWhole, suffix } : undefined;
}
