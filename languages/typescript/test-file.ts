import type { Node } from "oxc-parser";
import { child, descendants, fingerprint } from "../../enforcer/source/syntax-tree.ts";
import type { TestFile, WrittenTest } from "../../enforcer/source/tests.ts";
import type { Suite } from "../language.ts";
import { declaredNames, nodesIn, parseSource } from "./syntax.ts";
import { EQUALITY, valuesIn } from "./test-values.ts";

const FRAMEWORK_NAMES = ["expect", "it", "test", "describe"];

function isMock(node: Node): boolean {
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier" || node.property.type !== "Identifier")
    return false;
  return /^(vi|vitest)\.(mock|doMock|stubGlobal)$|^expect\.(extend|addEqualityTesters)$/.test(
    `${node.object.name}.${node.property.name}`,
  );
}

function isAssertion(node: Node): boolean {
  return node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "expect";
}

/** The case is the same under any name, and whichever matcher states its equality. */
function caseOf({ node, title }: WrittenTest): string {
  const ignored = [child(node, "function")?.type === "identifier" && child(node, "function"), title];
  return fingerprint(node, (part) => (ignored.includes(part) || EQUALITY.has(part.value) ? "" : part.value));
}

export function readSuite(file: TestFile, source: string, solutionName: string): Suite {
  const { program, syntaxError } = parseSource(source);
  const nodes = [...nodesIn(program)];
  const isInTest = ({ start }: Node): boolean => file.tests.some(({ node }) => start >= node.start && start < node.end);
  const imported = program.body.flatMap((statement) =>
    statement.type === "ImportDeclaration" && statement.source.value.startsWith("./") ? statement.specifiers : [],
  );
  const helpers = nodes.filter((node) => /^(Function|Class|Variable)Declaration$/.test(node.type) && !isInTest(node));
  const reachSolution = [...imported.map(({ local }) => local.name), ...declaredNames(helpers)];
  const isCaller = ({ start, end }: Node): boolean => source.slice(start, end).includes(solutionName);
  const tests = file.tests.map((test) => ({
    ...test,
    source: test.node.text,
    caseFingerprint: caseOf(test),
    usesSolution: descendants(test.node).some(({ value, type }) => type !== "string" && reachSolution.includes(value)),
    ...valuesIn(parseSource(test.node.text).program, solutionName, declaredNames(helpers.filter(isCaller))),
  }));
  return {
    ...file,
    tests,
    syntaxError,
    mocks: nodes.some(isMock),
    redefines: declaredNames(program).find((name) => name === solutionName || FRAMEWORK_NAMES.includes(name)),
    imports: imported.flatMap((one) => ("imported" in one && "name" in one.imported ? one.imported.name : [])),
    assertions: nodes.filter(isAssertion).length,
  };
}
