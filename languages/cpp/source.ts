// How C++ and GoogleTest are written.
import { CPP } from "../../enforcer/source/dialects.ts";
import { child, descendants, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import { character, forLoop, joined, leaf, numeral, signed, unescaped } from "../common/source/literals.ts";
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

const LEXEMES =
  /(?<comment>\/\/[^\r\n]*|\/\*[\s\S]*?\*\/)|R"(?<mark>[^\s(]*)\([\s\S]*?\)\k<mark>"|\b\d[\w.]*(?:'\w+)+|(?<quote>["'])(?:\\\r?[\s\S]|[^\\\n])*?\k<quote>/g;
const NAMED = new Map([
  ["INT_MAX", 2 ** 31 - 1],
  ["INT_MIN", -(2 ** 31)],
  ["null", null],
]);
const FRAMEWORK = /^((EXPECT|ASSERT)_(EQ|NE|[LG][TE]|TRUE|FALSE|NEAR|THAT|\w+_EQ)|TEST(_[FP])?|GTEST_\w+)$/;
const MOCKS = /^(MOCK_\w*METHOD\d*|\w*TestEventListener|ScopedFakeTestPartResultReporter|EXPECT_\w*FATAL_FAILURE)$/;

function normalize(node: SyntaxNode): SyntaxNode {
  const { type, text } = node;
  switch (type) {
    case "string_literal":
      return leaf(node, "string", unescaped(text.slice(text.indexOf('"') + 1, -1)));
    case "raw_string_literal":
      return leaf(node, "string", text.slice(text.indexOf("(") + 1, text.lastIndexOf(")")).replaceAll("\r", ""));
    case "concatenated_string":
      return joined(node);
    case "number_literal":
      return numeral(node);
    case "char_literal":
      return character(node);
    case "for_statement":
      return forLoop(node);
    case "unary_expression":
      return signed(node);
    case "preproc_arg":
    case "preproc_directive": {
      const code = text.replace(LEXEMES, (lexeme, comment) => (comment ? "" : lexeme));
      return leaf(node, type, code.replace(/\\\r?\n|\s/g, ""));
    }
    default:
      return type.startsWith("#") ? leaf(node, type, type) : node;
  }
}

/** The last name of `std::vector<int>` or `object.method`. */
function lastName(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return !node || isName(node) ? node : lastName(child(node, "name") ?? child(node, "field"));
}

function call(node: SyntaxNode): Call | undefined {
  const target = node.type === "call_expression" ? child(node, "function") : undefined;
  const callee = lastName(target);
  const receiver = child(target, "argument") ?? child(target, "scope");
  return callee && { name: callee.value, callee, receiver, args: child(node, "arguments")?.children ?? [] };
}

/** A declarator, and those inside it down to its name. */
function declarators(node: SyntaxNode | undefined): SyntaxNode[] {
  const inner = node?.type === "reference_declarator" ? node.children.at(-1) : child(node, "declarator");
  return node ? [node, ...declarators(inner)] : [];
}

/** A variable's first value, in the form `Type{…}` or `Type(…)` where its type decides what that means. */
function initial(declaration: SyntaxNode, declarator: SyntaxNode): SyntaxNode | undefined {
  const [type, value] = [child(declaration, "type"), child(declarator, "value")];
  if (!type || (value ? !/^(initializer|argument)_list$/.test(value.type) : !isName(declarator))) return value;
  return { ...declarator, type: "compound_literal_expression", children: value ? [type, value] : [type] };
}

function definitions(node: SyntaxNode): Definition[] {
  const { type, children } = node;
  if (type === "template_declaration") return children.slice(-1).flatMap(definitions);
  const [name, body] = [child(node, "name")?.text ?? "", child(node, "body")];
  if (/^(class|struct|enum)_specifier$/.test(type)) return body ? [{ kind: "class", name, body }] : [];
  if (/^(preproc_(function_)?def|alias_declaration)$/.test(type)) return [{ kind: "variable", name }];
  if (!/^(function_definition|(field_)?declaration|type_definition)$/.test(type)) return [];
  const own = childrenIn(node, "declarator").map((declarator): Definition => {
    const declared = declarators(declarator).at(-1)?.text ?? "";
    if (type === "function_definition") return { kind: "function", name: declared, body };
    return { kind: "variable", name: declared, value: initial(node, declarator) };
  });
  return [...childrenIn(node, "type").flatMap(definitions), ...own];
}

function imports(node: SyntaxNode): Import[] {
  if (!CPP.isImport(node)) return [];
  return [{ module: child(node, "path")?.text.slice(1, -1) ?? namesIn(node).join("::"), names: [] }];
}

/** The value of `Type{…}`, `Type(…)` or a variable that is just declared. */
function constructed(type: string, list: SyntaxNode | undefined, read: Read): unknown {
  const values = allOf(itemsOf(list), read);
  const [only] = values?.length === 1 ? values : [];
  if (/^(std::)?string$/.test(type)) return values?.length === 0 ? "" : typeof only === "string" ? only : undefined;
  if (/^(int|long( long)?|double|bool|char)$/.test(type)) return only;
  if (!/^(std::)?vector</.test(type)) return undefined;
  const items = list?.type !== "argument_list" || values?.length === 0 ? values : only;
  // A number may be a size, or stand for a bool. Other depths of braces call other constructors.
  const depth = type.split(/vector|pair/).length - 1;
  const fits = (item: unknown, left: number): boolean =>
    Array.isArray(item)
      ? left > 0 && item.every((inner) => fits(inner, left - 1))
      : left === 0 && !(typeof item === "number" && /bool|char|string/.test(type));
  return fits(items, depth) ? items : undefined;
}

function value(node: SyntaxNode, read: Read): unknown {
  if (isName(node)) return NAMED.get(node.value);
  switch (node.type) {
    case "initializer_list":
      return allOf(itemsOf(node), read);
    case "compound_literal_expression":
      return constructed(child(node, "type")?.text ?? "", child(node, "value"), read);
    case "call_expression":
      return constructed(child(node, "function")?.text ?? "", child(node, "arguments"), read);
    case "cast_expression":
      return cast(node, read);
    default:
      return computedInInts(node, read);
  }
}

function comparison(node: SyntaxNode): Comparison | undefined {
  // `<<` adds a message.
  const asserted = child(node, "operator")?.type === "<<" && child(node, "left");
  if (asserted) return comparison(asserted);
  const { name = "", args: [one, other, third] = [] } = call(node) ?? {};
  const kind = /^(?:EXPECT|ASSERT)_(\w+)$/.exec(name)?.[1];
  if (kind === "NEAR") return { sides: [one, other], within: (_, read) => read(third) };
  if (kind === "EQ" || kind === "DOUBLE_EQ") return { sides: [one, other] };
  // What takes nodes may give a pointer, which counts as true or false too.
  const isLoose = descendants(one).some((part) => part.type === "null" || /^to[A-Z]|^(head|root)/.test(part.value));
  return kind === "TRUE" || kind === "FALSE" ? { sides: [one, kind === "TRUE"], isLoose } : undefined;
}

function isMock(node: SyntaxNode, solutionNames: string[]): boolean {
  if (isName(node)) return MOCKS.test(node.value);
  const macro = /^preproc_(def|function_def|call)$/.test(node.type) ? (node.children[1]?.value ?? "") : "";
  return solutionNames.includes(macro) || FRAMEWORK.test(macro);
}

export async function sourceTools(): Promise<SourceTools> {
  return sourceToolsFor({
    dialect: CPP,
    isIndented: false,
    commentMark: "//",
    lexemes: LEXEMES,
    // Macros and templates can make any line valid.
    mayMisread: () => true,
    normalize,
    call,
    definitions,
    imports,
    forbidden: (node) =>
      imports(node).find(({ module }) => /\bg(test|mock)\b|\.(test|oracle)\.|^testing\b/.test(module))?.module,
    solutionClass: {
      opening: "class Solution {\npublic:",
      closing: "\n};",
      takes: (statement) => definitions(statement).some(({ kind, name }) => kind === "function" && name !== "main"),
    },
    value,
    comparison,
    isLabel: (node) => node.type === "function_declarator" && /^TEST(_[FP])?\s*\(/.test(node.text),
    isHook: (statement) =>
      definitions(statement).some(({ name }) => /^(main$|operator\W|PrintTo$)|::|^[A-Z_]+_P$/.test(name)),
    isMock,
    frameworkNames: FRAMEWORK,
    marksTestFile: (statement) => imports(statement).some(({ module }) => module.endsWith(".cpp")),
    hasTestClass: false,
    // biome-ignore format: one family to a row
    confusions: {
      min: "max", max: "min", floor: "ceil", ceil: "floor", any_of: "all_of", all_of: "any_of", front: "back", back: "front",
      min_element: "max_element", max_element: "min_element", lower_bound: "upper_bound", upper_bound: "lower_bound",
    },
    extremes: /^INT_(MAX|MIN)$/,
  });
}
