import type { Node } from "oxc-parser";
import type { Snippet } from "../language.ts";
import type { Signature } from "../signature.ts";
import { nodesIn, parseSource } from "./syntax.ts";

const LOGIC: Node["type"][] = [
  "VariableDeclaration",
  "FunctionDeclaration",
  "ClassDeclaration",
  "IfStatement",
  "SwitchStatement",
  "ForStatement",
  "ForOfStatement",
  "ForInStatement",
  "WhileStatement",
  "DoWhileStatement",
];

/** False for a signature with an empty body. */
function isImplemented(declaration: Node): boolean {
  return [...nodesIn(declaration)].some(
    (node) =>
      (node.type === "BlockStatement" && node.body.length > 0) ||
      (node.type === "ArrowFunctionExpression" && node.expression),
  );
}

export function readSnippet(source: string, { name, params }: Signature): Snippet {
  // The parser recovers from a `return` outside a function, and gives no statements for what is not code.
  const { body } = parseSource(source).program;
  const statements = body.map((node) => ("declaration" in node && node.declaration) || node);
  const nodes = [...nodesIn(body)];
  const defines = nodes.some(
    (node) => "id" in node && node.id?.type === "Identifier" && node.id.name === name && isImplemented(node),
  );
  const usesParameter = nodes.some(
    (node) => node.type === "Identifier" && params.some((one) => one.name === node.name),
  );
  const returns = statements.some(({ type }) => type === "ReturnStatement");
  return {
    hasLogic: statements.some(({ type }) => LOGIC.includes(type)),
    isSolution: defines || (usesParameter && returns),
  };
}
