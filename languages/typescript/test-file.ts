import type { CallExpression, Node } from "oxc-parser";
import { declaredNames, fingerprint, nodesIn, parseSource, rootName } from "./syntax.ts";
import { EQUALITY, type TestValues, valuesIn } from "./test-values.ts";

/** A case is the same whichever of these states it. */
const EQUALITY_NAME = new RegExp(`"(${[...EQUALITY].join("|")})"`, "g");

export interface WrittenTest extends TestValues {
  name: string;
  source: string;
  /** Fingerprints of the whole test, and of its body without its name. */
  whole: string;
  body: string;
  /** Every name that the test mentions. */
  mentions: Set<string>;
}

/** A test file as it is written. */
export interface Suite {
  syntaxError?: string;
  tests: WrittenTest[];
  /** Statements outside the tests, imports aside: helpers, constants and hooks. */
  support: Node[];
  /** The names imported from files beside the suite. */
  imported: string[];
  declared: string[];
  /** Whether it replaces modules or matchers, which would let a test pass without the solution. */
  mocks: boolean;
}

function callIn(statement: Node): CallExpression | undefined {
  return statement.type === "ExpressionStatement" && statement.expression.type === "CallExpression"
    ? statement.expression
    : undefined;
}

function callbackOf(call: CallExpression): Node | undefined {
  const callback = call.arguments.find(
    ({ type }) => type === "ArrowFunctionExpression" || type === "FunctionExpression",
  );
  return callback && "body" in callback ? (callback.body ?? undefined) : undefined;
}

/** The file's statements, with those of `describe` blocks in their place. */
function flatten(statements: Node[]): Node[] {
  return statements.flatMap((statement) => {
    const call = callIn(statement);
    const body = call && ["describe", "suite"].includes(rootName(call) ?? "") ? callbackOf(call) : undefined;
    return body?.type === "BlockStatement" ? flatten(body.body) : [statement];
  });
}

function isMock(node: Node): boolean {
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier" || node.property.type !== "Identifier")
    return false;
  return /^(vi|vitest)\.(mock|doMock|stubGlobal)$|^expect\.(extend|addEqualityTesters)$/.test(
    `${node.object.name}.${node.property.name}`,
  );
}

function readTest(call: CallExpression, source: string, solutionName: string): WrittenTest {
  const [title] = call.arguments;
  return {
    name: title?.type === "Literal" ? String(title.value) : source.slice(title?.start, title?.end),
    source: source.slice(call.start, call.end),
    whole: fingerprint(call),
    body: fingerprint([call.callee.type === "CallExpression" && call.callee.arguments, callbackOf(call)]).replace(
      EQUALITY_NAME,
      "",
    ),
    mentions: new Set([...nodesIn(call)].flatMap((node) => (node.type === "Identifier" ? [node.name] : []))),
    ...valuesIn(call, solutionName),
  };
}

export function readSuite(source: string, solutionName: string): Suite {
  const { program, syntaxError } = parseSource(source);
  const suite: Suite = {
    syntaxError,
    tests: [],
    support: [],
    imported: [],
    declared: declaredNames(program),
    mocks: [...nodesIn(program)].some(isMock),
  };
  for (const statement of flatten(program.body)) {
    const call = callIn(statement);
    if (call && ["it", "test"].includes(rootName(call) ?? "")) {
      suite.tests.push(readTest(call, source, solutionName));
    } else if (statement.type !== "ImportDeclaration") {
      suite.support.push(statement);
    } else if (statement.source.value.startsWith("./")) {
      suite.imported.push(...statement.specifiers.map(({ local }) => local.name));
    }
  }
  return suite;
}
