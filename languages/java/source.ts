// How Java and JUnit are written.
import { JAVA } from "../../enforcer/source/dialects.ts";
import { child, descendants, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import { character, forLoop, leaf, numeral, signed, unescaped } from "../common/source/literals.ts";
import { type SourceTools, sourceToolsFor } from "../common/source/source-tools.ts";
import {
  type Call,
  type Comparison,
  childrenIn,
  type Definition,
  type Import,
  isName,
  itemsOf,
  namesIn,
  type Read,
} from "../common/source/syntax.ts";
import { allOf, cast, computedInInts } from "../common/source/values.ts";

const LIMITS: Record<string, number> = { "Integer.MAX_VALUE": 2 ** 31 - 1, "Integer.MIN_VALUE": -(2 ** 31) };
const MOCKS =
  /^(mockito|easymock|powermock|Mockito|ExtendWith|RegisterExtension|InvocationInterceptor|TestExecutionExceptionHandler)$/;

/** A text block without the indentation that its lines share. */
function textBlock(literal: string): string {
  const lines = literal.slice(3, -3).split(/\r?\n/).slice(1);
  const margins = lines.filter((line, at) => line.trim() || at === lines.length - 1).map((line) => line.search(/\S|$/));
  return lines.map((line) => line.slice(Math.min(...margins)).trimEnd()).join("\n");
}

/** `a && (b && c)` as `a && b && c`, which is how Prettier writes it. */
function leftFirst(node: SyntaxNode): SyntaxNode {
  const [left, operator, right] = node.children;
  const [middle, inner, last] = right?.type === node.type ? right.children : [];
  if (!left || !operator || !middle || !last || inner?.type !== operator.type || !/^(&&|\|\|)$/.test(inner.type))
    return node;
  const text = `(${left.text}) ${operator.type} (${middle.text})`;
  const first = leftFirst({ ...node, field: "left", text, children: [left, operator, { ...middle, field: "right" }] });
  return { ...node, children: [first, inner, last] };
}

function normalize(node: SyntaxNode): SyntaxNode {
  const { type, text, children } = node;
  if (/_(integer|point)_literal$/.test(type)) return numeral(node);
  switch (type) {
    case "string_literal":
      return leaf(node, "string", unescaped(text.startsWith('"""') ? textBlock(text) : text.slice(1, -1)));
    case "character_literal":
      return character(node);
    case "for_statement":
      return forLoop(node);
    case "unary_expression":
      return signed(node);
    case "binary_expression":
      return leftFirst(node);
    case "null_literal":
      return leaf(node, "null", "");
    case "inferred_parameters":
      return children.length === 1 ? (children[0] ?? node) : node;
    case "modifiers":
      return { ...node, children: children.toSorted((one, other) => one.value.localeCompare(other.value)) };
    case "enum_body":
      return { ...node, children: children.filter((one) => one.type !== "enum_body_declarations" || one.children[0]) };
    default:
      return node;
  }
}

function call(node: SyntaxNode): Call | undefined {
  const args = child(node, "arguments")?.children ?? [];
  const callee =
    node.type === "object_creation_expression"
      ? descendants(child(node, "type")).find(isName)
      : node.type === "method_invocation" && child(node, "name");
  return callee ? { name: callee.value, callee, receiver: child(node, "object"), args } : undefined;
}

function definitions(node: SyntaxNode): Definition[] {
  const nameOf = (one: SyntaxNode): string => child(one, "name")?.value ?? "";
  if (/^(class|interface|enum|record|method)_declaration$/.test(node.type))
    return [
      { kind: node.type.startsWith("method") ? "function" : "class", name: nameOf(node), body: child(node, "body") },
    ];
  return childrenIn(node, "declarator").map((one) => ({
    kind: "variable",
    name: nameOf(one),
    value: child(one, "value"),
  }));
}

function imports(node: SyntaxNode): Import[] {
  if (!JAVA.isImport(node)) return [];
  const path = namesIn(node);
  if (node.children.some(({ type }) => type === "asterisk")) return [{ module: path.join("."), names: [] }];
  return [{ module: path.slice(0, -1).join("."), names: path.slice(-1).map((name) => ({ name, text: name })) }];
}

function callValue({ name, receiver, args }: Call, read: Read): unknown {
  const whole = `${namesIn(receiver).at(-1) ?? ""}.${name}`;
  const values = allOf(args, read);
  if (/^(LeetCode)?\.to(List|Tree)$|^Collections\.(empty|singleton)List$/.test(whole)) return values;
  if (/^(List\.of|Arrays\.asList)$/.test(whole)) {
    // An array that stands alone may be taken for the list of arguments.
    const mayBeSpread = args.length === 1 && Array.isArray(values?.[0]) && args[0]?.type !== "method_invocation";
    return mayBeSpread ? undefined : values;
  }
  if (/^\.(Array|Linked)List$/.test(whole)) return args.length === 0 ? [] : values?.find(Array.isArray);
  const text = name === "toCharArray" ? read(receiver) : undefined;
  return typeof text === "string" ? text.split("") : undefined;
}

function value(node: SyntaxNode, read: Read): unknown {
  const called = call(node);
  // A class's body can add to a list.
  if (called) return node.children.at(-1)?.type === "class_body" ? undefined : callValue(called, read);
  switch (node.type) {
    case "array_initializer":
      return allOf(itemsOf(node), read);
    case "array_creation_expression":
      return /^\[\s*0\s*\]$/.test(child(node, "dimensions")?.text ?? "") ? [] : read(child(node, "value"));
    case "cast_expression":
      return cast(node, read);
    case "field_access":
      return LIMITS[node.text];
    default:
      return computedInInts(node, read);
  }
}

function comparison(node: SyntaxNode): Comparison | undefined {
  const { name = "", args: [one, other, third] = [] } = call(node) ?? {};
  if (name === "assertTrue" || name === "assertFalse") return { sides: [one, name === "assertTrue"] };
  if (!/^assert(Array|Iterable)?Equals$/.test(name)) return undefined;
  const isExact = !third || descendants(third).some(({ type }) => type === "string");
  return { sides: [one, other], within: isExact ? undefined : (_, read) => read(third) };
}

export async function sourceTools(): Promise<SourceTools> {
  return sourceToolsFor({
    dialect: JAVA,
    isIndented: false,
    commentMark: "//",
    lexemes:
      /(?<comment>\/\/[^\r\n]*|\/\*[\s\S]*?\*\/)|"""(?:\\[\s\S]|[^\\])*?"""|(?<quote>["'])(?:\\.|[^\\\n])*?\k<quote>/g,
    // Patterns, module imports, and statements ahead of a constructor's call are newer than the grammar.
    mayMisread: (line) => /\b(case|instanceof|import module|_)\b|\b(super|this)\s*\(|\\u/.test(line),
    normalize,
    call,
    definitions,
    imports,
    forbidden: (node) =>
      node.type === "string" ? undefined : /^(org\.(junit|opentest4j)|junit\.\w+|SolutionTest)$/.exec(node.text)?.[0],
    solutionClass: { opening: "class Solution {", closing: "\n}", takes: (statement) => !JAVA.isImport(statement) },
    value,
    comparison,
    isLabel: (node) => node.type === "annotation" && child(node, "name")?.text === "DisplayName",
    isHook: ({ children: [modifiers] }) =>
      modifiers?.type === "modifiers" && namesIn(modifiers).some((name) => /^(Before|After)/.test(name)),
    isMock: (node) => isName(node) && MOCKS.test(node.value),
    frameworkNames: /^(assert((Array|Iterable|Not)?Equals|True|False|Null|Same)|Assertions|Test|LeetCode)$/,
    marksTestFile: (statement) => statement.type === "class_declaration" && descendants(statement).some(JAVA.title),
    hasTestClass: true,
    // biome-ignore format: one family to a row
    confusions: {
      min: "max", max: "min", floor: "ceil", ceil: "floor", anyMatch: "allMatch", allMatch: "anyMatch",
      pollFirst: "pollLast", pollLast: "pollFirst", peekFirst: "peekLast", peekLast: "peekFirst",
      indexOf: "lastIndexOf", startsWith: "endsWith",
    },
    extremes: /^(Integer|Long|Double)\.(MAX|MIN)_VALUE$/,
  });
}
