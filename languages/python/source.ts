// How Python and pytest are written.
import { definitionIn, PYTHON } from "../../enforcer/source/dialects.ts";
import { child, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import { joined, leaf, numeral, signed, unescaped } from "../common/source/literals.ts";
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
import { allOf, computed } from "../common/source/values.ts";

const OUT_OF_BOUNDS = /^(_?pytest|unittest|conftest)(\.|$)|^test_|[._]oracle$/;
const LIBRARY = /^(leetcode_support|typing|collections|fractions|decimal|dataclasses|pytest|unittest|math)(\.|$)/;
const HOOK = /^((setup|teardown)(_\w+)?|(setUp|tearDown)\w*|pytest\w+|__\w+__)$/;
/** The defaults of `pytest.approx`. */
const [RELATIVE, ABSOLUTE] = [1e-6, 1e-12];

function text(node: SyntaxNode): SyntaxNode {
  const [opening, ...parts] = node.children;
  const prefix = opening?.value.toLowerCase().replace("u", "") ?? "";
  const decode = (content: string): string => (prefix.includes("r") ? content : unescaped(content));
  if (/^r?$/.test(prefix)) return leaf(node, "string", decode(parts.map(({ value }) => value).join("")));
  const children = parts.map((part) =>
    part.type === "string_content" ? leaf(part, part.type, decode(part.value)) : part,
  );
  return { ...node, type: "prefixed_string", value: prefix.replace("r", ""), children };
}

/** Ruff joins f-strings and bytes too. */
function joinedParts(node: SyntaxNode): SyntaxNode {
  const prefixed = node.children.find(({ type }) => type === "prefixed_string");
  if (!prefixed) return node;
  const parts = node.children.flatMap((one) =>
    one.type === "string" ? leaf(one, "string_content", one.value.replace(/[{}]/g, "$&$&")) : one.children,
  );
  const children: SyntaxNode[] = [];
  for (const part of parts) {
    const before = part.type === "string_content" && children.at(-1)?.type === part.type && children.pop();
    children.push(before ? leaf(part, part.type, before.value + part.value) : part);
  }
  return { ...node, type: prefixed.type, value: prefixed.value, children };
}

function normalize(node: SyntaxNode): SyntaxNode {
  const { type, children } = node;
  const [first] = children;
  switch (type) {
    case "string":
      return text(node);
    case "concatenated_string":
      return joinedParts(joined(node));
    case "integer":
    case "float":
      return numeral(node);
    case "unary_operator":
      return signed(node);
    case "none":
      return leaf(node, "null", "");
    case "tuple_pattern":
    case "pattern_list":
    case "expression_list":
      return first && !node.text.includes(",") ? first : { ...node, type: "tuple" };
    case "case_pattern":
      return first?.type === type && children.length === 1 ? first : node;
    case "subscript":
      return childrenIn(node, "subscript").length === 1 && /,\s*\]$/.test(node.text) ? { ...node, value: "," } : node;
    case "class_definition":
      return { ...node, children: children.filter((one) => one.field !== "superclasses" || one.children.length > 0) };
    case "expression_statement": {
      const isDocstring = first?.type === "string" && children.length === 1;
      return isDocstring
        ? { ...node, children: [leaf(first, "string", first.value.replace(/\s+/g, " ").trim())] }
        : node;
    }
    default:
      return node;
  }
}

function call(node: SyntaxNode): Call | undefined {
  const target = node.type === "call" ? child(node, "function") : undefined;
  const callee = child(target, "attribute") ?? target;
  const list = child(node, "arguments");
  const args = list?.type === "argument_list" ? list.children : list ? [list] : [];
  return callee && { name: callee.value, callee, receiver: child(target, "object"), args };
}

function definitions(node: SyntaxNode): Definition[] {
  const definition = definitionIn(node);
  const kind = /^(class|function)(?=_definition$)/.exec(definition.type)?.[0] as Definition["kind"] | undefined;
  if (kind) return [{ kind, name: child(definition, "name")?.value ?? "", body: child(definition, "body") }];
  const assignment = node.type === "expression_statement" ? node.children[0] : undefined;
  const [target, value] = [child(assignment, "left"), child(assignment, "right")];
  if (assignment?.type !== "assignment" || !target) return [];
  const values = target.type !== "tuple" ? [value] : value?.type === "tuple" ? value.children : [];
  const targets = target.type === "tuple" ? target.children : [target];
  return targets.flatMap((one, index) => {
    const name = /^(self|cls)$/.test(child(one, "object")?.text ?? "") ? child(one, "attribute") : one;
    const isPaired = name === one && values.length === targets.length;
    return name && isName(name)
      ? { kind: "variable", name: name.value, value: isPaired ? values[index] : undefined }
      : [];
  });
}

function imports(node: SyntaxNode): Import[] {
  if (!PYTHON.isImport(node)) return [];
  const listed = childrenIn(node, "name").map((one) => ({
    module: (child(one, "name") ?? one).text,
    name: child(one, "alias")?.text ?? namesIn(one)[0] ?? "",
    text: one.text,
  }));
  if (node.type === "import_statement") return listed.map((one) => ({ module: one.module, names: [one] }));
  const module = child(node, "module_name")?.text ?? "__future__";
  const listing = (texts: string[]): string => `from ${module} import ${texts.join(", ")}`;
  return [{ module, names: listed, listing: listed.length > 0 ? listing : undefined }];
}

/** Those that a node imports, by a statement or by a written name. */
function modulesOf(node: SyntaxNode): string[] {
  const { name = "", args = [] } = call(node) ?? {};
  if (/^(__import__|import_module)$/.test(name)) return args[0]?.type === "string" ? [args[0].value] : [];
  return imports(node).map(({ module }) => module);
}

function value(node: SyntaxNode, read: Read): unknown {
  if (node.type === "list" || node.type === "tuple") return allOf(itemsOf(node), read);
  const { name, receiver, args = [] } = call(node) ?? {};
  if (name === "list" && !receiver && args[0]?.type === "string") return [...args[0].value];
  return computed(node, read);
}

function equality(one: SyntaxNode | undefined, other: SyntaxNode | undefined): Comparison {
  const rounded = [one, other].find((side) => side && call(side)?.name === "approx");
  if (!rounded) return { sides: [one, other] };
  const [expected, ...options] = call(rounded)?.args ?? [];
  const option = (name: string): SyntaxNode | undefined =>
    child(
      options.find((argument) => child(argument, "name")?.text === name),
      "value",
    );
  const [relative, absolute] = [
    option("rel") ?? options.find(({ type }) => type !== "keyword_argument"),
    option("abs"),
  ];
  function within(number: number, read: Read): number | undefined {
    const share = relative ? read(relative) : absolute ? 0 : RELATIVE;
    const distance = Math.max(Number(share) * Math.abs(number), Number(absolute ? read(absolute) : ABSOLUTE));
    return Number.isNaN(distance) ? undefined : distance;
  }
  return { sides: [rounded === one ? other : one, expected], within };
}

function comparison(node: SyntaxNode): Comparison | undefined {
  const { name, args: [one, other] = [] } = call(node) ?? {};
  if (name === "assertEqual" || name === "assertListEqual") return equality(one, other);
  if (name === "assertTrue" || name === "assertFalse") return { sides: [one, name === "assertTrue"], isLoose: true };
  const asserted = node.type === "assert_statement" ? node.children[1] : undefined;
  if (asserted?.type === "not_operator") return { sides: [child(asserted, "argument"), false], isLoose: true };
  if (asserted?.type !== "comparison_operator") return asserted && { sides: [asserted, true], isLoose: true };
  const [left, operator, right, more] = asserted.children;
  return /^(==|is)$/.test(operator?.type ?? "") && !more ? equality(left, right) : undefined;
}

function isMock(node: SyntaxNode, solutionNames: string[]): boolean {
  if (isName(node)) return /^(monkeypatch|MonkeyPatch|mocker|pytest_\w+)$/.test(node.value);
  if (node.type === "attribute") return /^(unittest\.mock|sys\.modules)$/.test(node.text);
  const imported = imports(node).flatMap(({ module, names }) => [
    module,
    ...names.map((one) => `${module}.${one.text}`),
  ]);
  if (imported.some((name) => /^(unittest\.)?mock\b/.test(name))) return true;
  const { name, args = [] } = call(node) ?? {};
  const target = node.type === "assignment" ? child(node, "left") : undefined;
  const path =
    name === "setattr"
      ? [...namesIn(args[0]), args[1]?.value]
      : target?.type === "attribute" && child(target, "object")?.text !== "self"
        ? namesIn(target)
        : [];
  return [path[0], path.at(-1)].some((part) => [...solutionNames, "pytest"].includes(part ?? ""));
}

function isMethod(statement: SyntaxNode): boolean {
  const { type, children } = definitionIn(statement);
  return type === "function_definition" && namesIn(children.find(({ field }) => field === "parameters"))[0] === "self";
}

export async function sourceTools(): Promise<SourceTools> {
  return sourceToolsFor({
    dialect: PYTHON,
    isIndented: true,
    commentMark: "#",
    lexemes:
      /(?<comment>#[^\r\n]*)|(?<long>"""|''')(?:\\[\s\S]|[^\\])*?\k<long>|(?<quote>["'])(?:\\\r?[\s\S]|[^\\\n])*?\k<quote>/g,
    // Template strings, and defaults for type parameters.
    mayMisread: (line) => /\bt["']|^\s*(def|class|type) \w+\[.*=/.test(line),
    normalize,
    call,
    definitions,
    imports,
    forbidden: (node) => modulesOf(node).find((module) => OUT_OF_BOUNDS.test(module)),
    solutionClass: {
      opening: "class Solution:",
      closing: "",
      takes: isMethod,
      adopting: (name) => `\n\n\nclass Solution:\n    ${name} = staticmethod(${name})\n`,
    },
    value,
    comparison,
    isLabel: ({ type, children }) => type === "expression_statement" && children[0]?.type === "string",
    isHook: (statement) =>
      definitions(statement).some(({ name }) => HOOK.test(name)) ||
      statement.children.some((one) => one.type === "decorator" && /\b(autouse|name) *=/.test(one.text)),
    isMock,
    frameworkNames: /^(pytest|approx|AssertionError)$/,
    marksTestFile: (statement) =>
      imports(statement).some(
        ({ module, names }) =>
          !LIBRARY.test(module) && (names.length === 0 || names.some(({ name }) => /^[A-Z]/.test(name))),
      ),
    hasTestClass: false,
    classFor(test) {
      if (!isMethod(test)) return undefined;
      const base = test.text.includes("self.assert") ? "(unittest.TestCase)" : "";
      return { imports: "import unittest", opening: `class TestSolution${base}:` };
    },
    // biome-ignore format: one family to a row
    confusions: {
      min: "max", max: "min", floor: "ceil", ceil: "floor", any: "all", all: "any", popleft: "pop",
      bisect_left: "bisect_right", bisect_right: "bisect_left", startswith: "endswith", sorted: "list",
    },
    extremes: /^((math\.)?inf|float\(["']-?inf["']\)|sys\.maxsize)$/,
  });
}
