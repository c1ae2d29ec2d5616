// What a test says of the solution. In doubt it says nothing, since a wrong claim would refuse a right test.
import { child, descendants, type SyntaxNode } from "../../../enforcer/source/syntax-tree.ts";
import type { TestValues } from "../../language.ts";
import type { Claim } from "../../signature.ts";
import { type Comparison, isName, namesIn, type Syntax } from "./syntax.ts";
import { allOf, valuesOf } from "./values.ts";

/** The names through which a test can reach the solution. */
export interface Reach {
  name: string;
  /** The solution's classes, and the variables, fields and fixtures that hold one of their objects. */
  holders: string[];
  /** The file's helpers that call it. */
  callers: string[];
}

const BLOCK = /^(block|compound_statement|expression_statement)$/;
/** A test shows no return type, so only the name can say that `not f(x)` means false, and not 0 or an empty list. */
const PREDICATE = /^(is|has|can|are|contains|check|valid|validate|exists?)(?![a-z])/;

/** What always runs: nothing in a branch, a loop or a handler. */
function unconditional(node: SyntaxNode): SyntaxNode[] {
  return BLOCK.test(node.type) ? node.children.flatMap(unconditional) : [node];
}

export function bodyOf(test: SyntaxNode): SyntaxNode {
  return child(child(test, "definition") ?? test, "body") ?? test;
}

export function valuesIn(syntax: Syntax, test: SyntaxNode, { name, holders, callers }: Reach): TestValues {
  const body = bodyOf(test);
  const { read, unwrap } = valuesOf(syntax, body);

  function inputOf(node: SyntaxNode): unknown[] | undefined {
    const call = syntax.call(node);
    // A constructor's arguments are only the start of an input.
    if (call?.name !== name || (/^[A-Z]/.test(name) && !call.receiver)) return undefined;
    const isOurs = !call.receiver || holders.includes(namesIn(call.receiver).at(-1) ?? "");
    return isOurs ? allOf(call.args, read) : undefined;
  }

  function claimsOf({ sides: [one, other], within, isLoose }: Comparison): Claim[] {
    if (one === undefined || other === undefined || (isLoose && !PREDICATE.test(name))) return [];
    const pairs: [SyntaxNode, unknown][] =
      typeof other === "boolean"
        ? [[one, other]]
        : [
            [one, read(other)],
            [other, read(one)],
          ];
    return pairs.flatMap(([actual, answer]) => {
      const args = inputOf(unwrap(actual));
      // A function that works in place gives nothing, which is not its answer.
      if (!args || answer === undefined || answer === null) return [];
      if (!within) return { args, answer };
      const distance = typeof answer === "number" && within(answer, read);
      return typeof distance === "number" ? { args, answer, within: distance } : [];
    });
  }

  const nodes = descendants(body);
  const inputs = nodes.map(inputOf).filter((input) => input !== undefined);
  const variables = new Set(nodes.flatMap(syntax.definitions).map((one) => one.name));
  const callees = new Set(nodes.map((node) => syntax.call(node)?.callee));
  const mentions = nodes.filter(
    (node) =>
      isName(node) &&
      [name, ...callers].includes(node.value) &&
      // A variable may have the method's name.
      (callees.has(node) || node.field === "attribute" || !variables.has(node.value)),
  );
  return {
    inputs,
    isLiteral: inputs.length > 0 && inputs.length === mentions.length,
    claims: unconditional(body)
      .flatMap((node) => syntax.comparison(node) ?? [])
      .flatMap(claimsOf),
    literals: descendants(test)
      .map((node) => read(node))
      .filter((value) => value !== undefined),
  };
}
