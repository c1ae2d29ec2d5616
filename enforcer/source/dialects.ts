// How each language's usual test frameworks are written.
import JSON5 from "json5";
import { child, descendants, type Grammar, type SyntaxNode } from "./syntax-tree.ts";

export interface Dialect extends Grammar {
  isImport(node: SyntaxNode): boolean;
  /** A group of tests. `header` is what it says of all of them, such as its annotations. */
  suite(node: SyntaxNode): { name: string; statements: SyntaxNode[]; header?: SyntaxNode } | undefined;
  /** The node that names a test, if `node` is one. */
  title(node: SyntaxNode): SyntaxNode | undefined;
  /** The rows of a table of cases in the framework's own form. */
  rows(test: SyntaxNode): SyntaxNode[];
  /** The node types of functions, and a function's body made to fail at once. */
  functions: string[];
  failing(body: SyntaxNode): string;
}

function ofType(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return descendants(node).filter((one) => one.type === type);
}

function withoutBody(node: SyntaxNode, body: SyntaxNode | undefined): SyntaxNode {
  return { ...node, children: node.children.flatMap((one) => (one === body ? [] : withoutBody(one, body))) };
}

function namedSuite(node: SyntaxNode, declaration: SyntaxNode): ReturnType<Dialect["suite"]> {
  const body = child(declaration, "body");
  const name = child(declaration, "name")?.text ?? "";
  return body && { name, statements: body.children, header: withoutBody(node, body) };
}

function named(declaration: SyntaxNode | undefined, pattern: RegExp): SyntaxNode | undefined {
  const name = child(declaration, "name");
  return name && pattern.test(name.text) ? name : undefined;
}

const LOOP = /^(range_clause|for_in_statement|for_statement|for_expression|enhanced_for_statement)$/;
const LIST = /^(array|list|tuple|array_expression|array_initializer|literal_value)$/;

/** The elements of each list that the test loops over, whether it stands in the loop or has a name. */
export function loopRows(test: SyntaxNode): SyntaxNode[] {
  const nodes = descendants(test);
  const expressionOf = (node: SyntaxNode): SyntaxNode | undefined => child(node, "right") ?? child(node, "value");
  const definitionOf = ({ text }: SyntaxNode): SyntaxNode | undefined =>
    nodes.find(
      (node) => ["name", "left", "pattern"].some((field) => child(node, field)?.text === text) && expressionOf(node),
    );
  return nodes.flatMap((loop) => {
    const looped = LOOP.test(loop.type) ? descendants(expressionOf(loop)) : [];
    const name = looped.find(({ type }) => type === "identifier");
    const definition = name && definitionOf(name);
    const parts = [...looped, ...descendants(definition && expressionOf(definition))];
    return parts.find(({ type }) => LIST.test(type))?.children ?? [];
  });
}

/** The names in a chain such as `it.concurrent.each(rows)`. */
function chainOf(node: SyntaxNode | undefined): string {
  if (node?.type === "call_expression") return chainOf(child(node, "function"));
  if (node?.type !== "member_expression") return node?.type === "identifier" ? node.text : "?";
  return `${chainOf(child(node, "object"))}.${child(node, "property")?.text}`;
}

const SCRIPT_TEST =
  /^([xf]?it|x?test|specify|Deno\.test)(\.(only|skip|todo|each|for|fails|failing|fixme|expectFailure|concurrent|sequential|serial|skipIf|runIf))*$/;
const SCRIPT_SUITE = /^([xf]?describe|suite|context|test\.describe)(\.\w+)*$/;

function argumentsOfCall(node: SyntaxNode | undefined, callee: RegExp): SyntaxNode[] {
  return node?.type === "call_expression" && callee.test(chainOf(node))
    ? (child(node, "arguments")?.children ?? [])
    : [];
}

function stringValue(literal: string): string {
  try {
    return JSON5.parse(literal);
  } catch {
    // JSON5 lacks some of JavaScript's escapes, such as `\u{1F600}`.
    return literal.slice(1, -1);
  }
}

function script(name: string): Dialect {
  return {
    name,
    normalize(node) {
      const isPlainTemplate = node.type === "template_string" && !/[\\"]|\$\{/.test(node.text);
      if (isPlainTemplate)
        return { ...node, type: "string", value: node.text.slice(1, -1).replaceAll("\r", ""), children: [] };
      if (node.type === "string") return { ...node, value: stringValue(node.text), children: [] };
      return node.type === "number" ? { ...node, value: node.text.toLowerCase() } : node;
    },
    isImport: ({ type, children: [, declarator, more] }) =>
      type === "import_statement" ||
      (/^(lexical|variable)_declaration$/.test(type) &&
        !more &&
        /^require\b/.test(chainOf(child(declarator, "value")))),
    suite(node) {
      const [title, ...rest] =
        node.type === "expression_statement" ? argumentsOfCall(node.children[0], SCRIPT_SUITE) : [];
      const body = child(
        rest.findLast(({ type }) => /^(arrow_function|function_expression)$/.test(type)),
        "body",
      );
      const statements = body?.type === "statement_block" ? body.children : body && [body];
      return title && statements && { name: title.value || title.text, statements };
    },
    title: (node) => argumentsOfCall(node, SCRIPT_TEST)[0],
    rows: (test) => argumentsOfCall(child(test, "function"), /\.(each|for)$/)[0]?.children ?? [],
    functions: [
      ...["function_declaration", "function_expression", "arrow_function", "method_definition"],
      ...["generator_function", "generator_function_declaration"],
    ],
    // The old body stays reachable, so that a type checker has nothing to object to.
    failing: ({ type, text }) =>
      `{ if (Date.now()) throw new Error("stub");${type === "statement_block" ? text.slice(1) : ` return (${text}); }`}`,
  };
}

/** The declaration inside its decorators or attributes. */
export function definitionIn(node: SyntaxNode): SyntaxNode {
  return child(node, "definition") ?? node;
}

export const PYTHON: Dialect = {
  name: "python",
  normalize: (node) => (node.type === "string_start" ? { ...node, value: node.text.replace(/["']/g, "") } : node),
  isImport: ({ type }) => /^(future_)?import_(from_)?statement$/.test(type),
  suite: (node) => (definitionIn(node).type === "class_definition" ? namedSuite(node, definitionIn(node)) : undefined),
  title(node) {
    const isFixture = node.children.some(({ type, text }) => type === "decorator" && /^@[\w.]*fixture\b/.test(text));
    const definition = definitionIn(node);
    return definition.type === "function_definition" && !isFixture ? named(definition, /^test/) : undefined;
  },
  rows: (test) =>
    test.children
      .filter(({ type, text }) => type === "decorator" && /^@[\w.]*parametrize\b/.test(text))
      .flatMap(({ children: [, call] }) => child(call, "arguments")?.children[1]?.children ?? []),
  functions: ["function_definition"],
  failing: () => "raise NotImplementedError",
};

const go: Dialect = {
  name: "go",
  isImport: ({ type }) => type === "import_declaration",
  suite: () => undefined,
  title: (node) =>
    go.functions.includes(node.type) ? named(node, /^(Test(?!Main$)|Fuzz|Example)(?!\p{Ll})/u) : undefined,
  rows: (test) =>
    ofType(test, "composite_literal").flatMap((literal) => {
      const rows = child(literal, "body")?.children ?? [];
      const isOfStructs = ofType(child(literal, "type"), "struct_type").length > 0;
      // A named list type that is called at once, as in `cases{…}.check(t)`.
      const isCalled = literal.field === "operand" && rows.every(({ text }) => /^[{}]/.test(text));
      return isOfStructs || isCalled ? rows : [];
    }),
  functions: ["function_declaration", "method_declaration"],
  failing: ({ text }) => `{ panic("stub");${text.slice(1)}`,
};

const JAVA_TEST = /(^|\.)(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)$/;

function annotationsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.find(({ type }) => type === "modifiers")?.children ?? [];
}

export const JAVA: Dialect = {
  name: "java",
  isImport: ({ type }) => type === "import_declaration",
  suite: (node) => (node.type === "class_declaration" ? namedSuite(node, node) : undefined),
  title(node) {
    if (node.type !== "method_declaration") return undefined;
    if (annotationsOf(node).some((annotation) => named(annotation, JAVA_TEST))) return child(node, "name");
    // JUnit 3 has no annotations.
    return /^public\s+void\s+test\w*\(\s*\)/.test(node.text) ? child(node, "name") : undefined;
  },
  rows: (test) =>
    annotationsOf(test)
      .flatMap((annotation) => ofType(annotation, "element_value_array_initializer"))
      .flatMap(({ children }) => children),
  functions: ["method_declaration"],
  failing: ({ text }) => `{ if (true) throw new IllegalStateException("stub");${text.slice(1)}`,
};

const RUST_TEST = /^#\[(\w+::)*(test|rstest|test_case)\b/;

const rust: Dialect = {
  name: "rust",
  // The grammar makes attributes the siblings of their item. Here they belong to it, as Python's decorators do.
  normalize(node) {
    const children: SyntaxNode[] = [];
    for (const item of node.children) {
      const from = children.findLastIndex(({ type }) => type !== "attribute_item") + 1;
      const attributes = item.type === "attribute_item" ? [] : children.splice(from);
      const start = attributes[0]?.start ?? item.start;
      const text = node.text.slice(start - node.start, item.end - node.start);
      const parts = [...attributes, { ...item, field: "definition" }];
      children.push(
        attributes.length > 0 ? { ...item, type: "attributed", start, text, value: "", children: parts } : item,
      );
    }
    return { ...node, children };
  },
  isImport: (node) => /^(use|extern_crate)_declaration$/.test(definitionIn(node).type),
  suite: (node) => (definitionIn(node).type === "mod_item" ? namedSuite(node, definitionIn(node)) : undefined),
  title: (node) =>
    node.type === "attributed" && node.children.some(({ text }) => RUST_TEST.test(text))
      ? child(definitionIn(node), "name")
      : undefined,
  rows: (test) => test.children.filter(({ text }) => /^#\[(test_)?case\b/.test(text)),
  functions: ["function_item"],
  failing: ({ text }) => `{ if true { panic!("stub") }${text.slice(1)}`,
};

const CPP_TEST = /^TEST(_[FP])?$/;

/** A test whose name starts with a digit is read as a call and a block. Here it is a function, as the others are. */
function withNumberedTests(node: SyntaxNode): SyntaxNode {
  const children: SyntaxNode[] = [];
  for (const item of node.children) {
    const call = item.type === "compound_statement" ? children.at(-1)?.children[0] : undefined;
    const [macro, list] = [child(call, "function"), child(call, "arguments")];
    if (!call || !macro || !list || !CPP_TEST.test(macro.text)) {
      children.push(item);
      continue;
    }
    const parts = [
      { ...macro, field: "declarator" },
      { ...list, field: "parameters" },
    ];
    const head = { ...call, type: "function_declarator", field: "declarator", children: parts };
    const text = node.text.slice(call.start - node.start, item.end - node.start);
    const test = { ...item, type: "function_definition", start: call.start, text };
    children.splice(-1, 1, { ...test, children: [head, { ...item, field: "body" }] });
  }
  return { ...node, children };
}

/** The grammar reads GoogleTest's `TEST(Suite, Name)` as a function with two parameters. */
export const CPP: Dialect = {
  name: "cpp",
  normalize: withNumberedTests,
  isImport: ({ type }) => type === "preproc_include" || type === "using_declaration",
  suite: () => undefined,
  title(node) {
    const head = node.type === "function_definition" ? child(node, "declarator") : undefined;
    return CPP_TEST.test(child(head, "declarator")?.text ?? "") ? child(head, "parameters")?.children[1] : undefined;
  },
  rows: () => [],
  functions: ["function_definition"],
  failing: ({ text }) => `{ throw 0;${text.slice(1)}`,
};

export const TYPESCRIPT = script("typescript");

const BY_EXTENSION: [RegExp, Dialect][] = [
  [/\.[cm]?ts$/, TYPESCRIPT],
  [/\.tsx$/, script("tsx")],
  [/\.([cm]?js|jsx)$/, script("javascript")],
  [/\.py$/, PYTHON],
  [/\.go$/, go],
  [/\.java$/, JAVA],
  [/\.rs$/, rust],
];

export function dialectOf(path: string): Dialect | undefined {
  return BY_EXTENSION.find(([extension]) => extension.test(path))?.[1];
}
