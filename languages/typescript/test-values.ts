import type { Node } from "oxc-parser";
import type { TestValues } from "../language.ts";
import type { Claim } from "../signature.ts";
import { nodesIn } from "./syntax.ts";

type Constants = Map<string, Node>;

export const EQUALITY = new Set(["toBe", "toEqual", "toStrictEqual"]);
// The suite's helpers turn a statement's arrays into nodes and back, so they are transparent.
const CONVERTERS = new Set(["toList", "toTree", "fromList", "fromTree"]);
/** Of `toBeCloseTo`. */
const DEFAULT_DIGITS = 2;
const UNKNOWN = Symbol("unknown");

/** Constants that are used exactly once. One that is used twice may have been changed in between. */
function constantsIn(nodes: Node[]): Constants {
  const uses = (name: string): number =>
    nodes.filter((node) => node.type === "Identifier" && node.name === name).length;
  const constants: Constants = new Map();
  for (const node of nodes) {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init && uses(node.id.name) === 2) {
      constants.set(node.id.name, node.init);
    }
  }
  return constants;
}

function argumentsOf(node: Node | undefined, isCallee: (name: string) => boolean): Node[] | undefined {
  return node?.type === "CallExpression" && node.callee.type === "Identifier" && isCallee(node.callee.name)
    ? node.arguments
    : undefined;
}

function unwrap(node: Node, constants: Constants): Node {
  if (node.type === "TSAsExpression" || node.type === "TSNonNullExpression") return unwrap(node.expression, constants);
  // Adding 0 turns -0 into 0.
  if (node.type === "BinaryExpression" && node.operator === "+" && "value" in node.right && node.right.value === 0)
    return unwrap(node.left, constants);
  const inner =
    node.type === "Identifier" ? constants.get(node.name) : argumentsOf(node, (name) => CONVERTERS.has(name))?.[0];
  return inner ? unwrap(inner, constants) : node;
}

function valuesOf(nodes: (Node | null)[], constants: Constants): unknown[] | typeof UNKNOWN {
  const values = nodes.map((node) => (node ? plainValue(node, constants) : UNKNOWN));
  return values.includes(UNKNOWN) ? UNKNOWN : values;
}

function plainValue(wrapped: Node, constants: Constants): unknown {
  const node = unwrap(wrapped, constants);
  if (node.type === "Literal") return "regex" in node || "bigint" in node ? UNKNOWN : node.value;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node.type === "ArrayExpression") return valuesOf(node.elements, constants);
  if (node.type === "UnaryExpression" && node.operator === "-") {
    const value = plainValue(node.argument, constants);
    return typeof value === "number" ? 0 - value : UNKNOWN;
  }
  if (node.type === "BinaryExpression") {
    const [left, right] = [plainValue(node.left, constants), plainValue(node.right, constants)];
    if (typeof left !== "number" || typeof right !== "number") return UNKNOWN;
    const results: Record<string, number> = {
      "**": left ** right,
      "*": left * right,
      "+": left + right,
      "-": left - right,
    };
    return results[node.operator] ?? UNKNOWN;
  }
  return UNKNOWN;
}

/** `helpers` are the names of the file's declarations through which a test could call the solution. */
export function valuesIn(test: Node, solutionName: string, helpers: string[]): TestValues {
  const nodes = [...nodesIn(test)];
  const constants = constantsIn(nodes);
  // `const a = a` is valid syntax, and following it would never end.
  for (const [name, value] of constants) {
    if (
      [...nodesIn(value)].some(
        (node) => node.type === "Identifier" && (constants.get(node.name)?.start ?? 0) >= value.start,
      )
    )
      constants.delete(name);
  }

  function inputOf(node: Node): unknown[] | undefined {
    const args = argumentsOf(node, (name) => name === solutionName);
    const values = args && valuesOf(args, constants);
    return values === UNKNOWN ? undefined : values;
  }

  function claimOf(node: Node): Claim[] {
    if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return [];
    const { object, property } = node.callee;
    const [actual] = argumentsOf(object, (name) => name === "expect") ?? [];
    const [expected, precision] = node.arguments;
    if (!actual || !expected || property.type !== "Identifier") return [];
    const args = inputOf(unwrap(actual, constants));
    const answer = plainValue(expected, constants);
    if (!args || answer === UNKNOWN) return [];
    if (EQUALITY.has(property.name)) return [{ args, answer }];
    const digits = precision ? plainValue(precision, constants) : DEFAULT_DIGITS;
    const isRounded = property.name === "toBeCloseTo" && typeof digits === "number";
    return isRounded ? [{ args, answer, within: 10 ** -digits / 2 }] : [];
  }

  const inputs = nodes.map(inputOf).filter((input) => input !== undefined);
  const callers = [solutionName, ...helpers];
  const mentions = nodes.filter((node) => node.type === "Identifier" && callers.includes(node.name));
  return {
    inputs,
    isLiteral: inputs.length > 0 && inputs.length === mentions.length,
    claims: nodes.flatMap(claimOf),
    literals: nodes.map((node) => plainValue(node, constants)).filter((value) => value !== UNKNOWN),
  };
}
