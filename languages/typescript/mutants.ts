// Small changes to a solution, of the kinds that people make by mistake.
import type { Node } from "oxc-parser";
import { type Edit, mutantsBy, OPERATORS } from "../common/mutants.ts";
import type { Mutant } from "../language.ts";
import { parseSource } from "./syntax.ts";

// biome-ignore format: one family to a row
const METHODS: Record<string, string> = {
  min: "max", max: "min", floor: "ceil", ceil: "floor", some: "every", every: "some",
  pop: "shift", shift: "pop", push: "unshift", indexOf: "lastIndexOf", startsWith: "endsWith",
};
/** The classes that a stub declares are LeetCode's, and no part of the solution. */
const PROVIDED = /^(ListNode|TreeNode|NestedInteger|_Node)$/;

function* codeIn(value: unknown): Generator<Node> {
  if (typeof value !== "object" || value === null) return;
  const node = value as Node;
  if (node.type === "ClassDeclaration" && PROVIDED.test(node.id?.name ?? "")) return;
  if (/^TS(Type|Interface)|^ImportDeclaration$/.test(node.type ?? "") && node.type !== "TSTypeAssertion") return;
  if (node.type) yield node;
  for (const child of Object.values(value)) yield* codeIn(child);
}

function editsOf(node: Node, source: string): Edit[] {
  const textOf = ({ start, end }: Node): string => source.slice(start, end);
  const replace = ({ start, end }: Node, ...texts: string[]): Edit[] => texts.map((text) => ({ start, end, text }));
  const swap = (operator: string, from: number): Edit[] => {
    const start = source.indexOf(operator, from);
    return (OPERATORS[operator] ?? []).map((text) => ({ start, end: start + operator.length, text }));
  };
  switch (node.type) {
    case "BinaryExpression":
    case "LogicalExpression": {
      const sides =
        node.type === "LogicalExpression" ? [node.left, node.right] : node.operator === "%" ? [node.left] : [];
      return [...swap(node.operator, node.left.end), ...replace(node, ...sides.map((side) => `(${textOf(side)})`))];
    }
    case "AssignmentExpression":
      return swap(node.operator, node.left.end);
    case "UpdateExpression":
      return swap(node.operator, node.prefix ? node.start : node.argument.end);
    case "UnaryExpression":
      return "!-~".includes(node.operator) ? replace(node, `(${textOf(node.argument)})`) : [];
    case "IfStatement":
    case "ConditionalExpression":
      return replace(node.test, "true", "false");
    case "Literal": {
      const { value } = node;
      if (typeof value === "boolean") return replace(node, String(!value));
      if (typeof value === "bigint") return replace(node, `${value + 1n}n`);
      return typeof value === "number"
        ? replace(node, String(value + 1), value === 0 ? "(-1)" : String(value - 1))
        : [];
    }
    case "Identifier":
      return node.name === "Infinity" ? replace(node, "0") : [];
    case "CallExpression": {
      if (node.callee.type !== "MemberExpression" || node.callee.property.type !== "Identifier") return [];
      const { property } = node.callee;
      const [first] = node.arguments;
      if (Object.hasOwn(METHODS, property.name)) return replace(property, METHODS[property.name] as string);
      if (first && property.name === "abs") return replace(node, `(${textOf(first)})`);
      return first && /^(sort|toSorted)$/.test(property.name) ? replace(first, "") : [];
    }
    case "ExpressionStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return replace(node, ";");
    default:
      return [];
  }
}

export function mutants(source: string): Mutant[] {
  const edits = [...codeIn(parseSource(source).program)].flatMap((node) => editsOf(node, source));
  return mutantsBy(edits, source).filter((mutant) => !parseSource(mutant.source).syntaxError);
}
