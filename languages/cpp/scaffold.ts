// A stub in LeetCode's own form, and a test file with no tests.
import { UserError } from "../../enforcer/errors.ts";
import { child, type Parse } from "../../enforcer/source/syntax-tree.ts";
import type { Language } from "../language.ts";
import type { Callable, Shape } from "../shape.ts";
import type { Signature, Specification } from "../signature.ts";
import { isNode, type NodeKind, type ObjectName, parseType, type ValueType } from "../value-type.ts";
import { fileNames } from "./file-names.ts";
import { edited, outlineOf } from "./outline.ts";
import { cppType, inverseName, NODE_KINDS, providedFor, typesIn, uncurried } from "./types.ts";

const BODY = ["// TODO: implement via TDD", 'throw logic_error("Not implemented");'];
const KEYWORDS = new Set(
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const consteval
  constexpr constinit continue decltype default delete do double else enum explicit export extern false float for friend
  goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public
  register requires return short signed sizeof static struct switch template this throw true try typedef typeid typename
  union unsigned using virtual void volatile while xor xor_eq`.split(/\s+/),
);

const PROVIDED: Record<NodeKind | ObjectName | "guess" | "bad-version", string> = {
  list: "struct ListNode { int val; ListNode* next; };",
  tree: "struct TreeNode { int val; TreeNode* left; TreeNode* right; };",
  "linked-tree": "struct Node { int val; Node* left; Node* right; Node* next; };",
  "n-ary": "struct Node { int val; vector<Node*> children; };",
  graph: "struct Node { int val; vector<Node*> neighbors; };",
  "random-list": "struct Node { int val; Node* next; Node* random; };",
  multilevel: "struct Node { int val; Node* prev; Node* next; Node* child; };",
  NestedInteger: "class NestedInteger, with isInteger(), getInteger(), getList(), setInteger(value) and add(item)",
  Employee: "struct Employee { int id; int importance; vector<int> subordinates; };",
  Iterator: "class Iterator, with next() and hasNext()",
  MountainArray: "class MountainArray, with get(index) and length()",
  guess: "int guess(int num); which gives -1 if num is too high, 1 if it is too low, and else 0",
  "bad-version": "bool isBadVersion(int version);",
};

/** The tests show what each is for, and the pattern says when a scaffold has it. */
const HELPERS: [needed: RegExp, text: string][] = [
  [
    /./,
    "EXPECT_TRUE(sameAnswer(actual, expected, {.anyOrder = true})) compares in any order (also .anyInnerOrder, .tolerance)",
  ],
  [/\btoList\b/, "toList({1, 2}) gives a ListNode*, and fromList(head) a vector<int>"],
  [/\bwithCycle\b/, "withCycle(head, pos) links the tail to that node, and nodeAt(head, index) gives a node"],
  [/\bjoined\b/, "joined(head, tail) links two lists, and nodeAt(head, index) gives a node"],
  [/\bnodeWith\b/, "nodeWith(root, value) gives the node with that value"],
  [/\btoTree\b/, "toTree({1, null, 2}) gives a TreeNode*, and fromTree(root) a vector<optional<int>>"],
  [
    /\btoLinkedTree\b/,
    "toLinkedTree({1, 2, 3}) gives a Node*, and fromLinkedTree(root) a vector<optional<int>> with null after each level",
  ],
  [/\btoNaryTree\b/, "toNaryTree({1, null, 2, 3}) gives a Node*, and fromNaryTree(root) a vector<optional<int>>"],
  [/\btoGraph\b/, "toGraph({{2}, {1}}) gives a Node*, and fromGraph(node) a vector<vector<int>>"],
  [
    /\btoRandomList\b/,
    "toRandomList({{7, null}, {8, 0}}) gives a Node*, and fromRandomList(head) a vector<vector<optional<int>>>",
  ],
  [
    /\btoMultilevelList\b/,
    "toMultilevelList({1, 2, null, 3}) gives a Node*, and fromMultilevelList(head) a vector<int>",
  ],
  [/\bto(Graph|RandomList)\b/, "sharesNodes(one, other) says whether a copy has a node of its original"],
  [/\bjson\b/, 'json("[1,[2]]").as<vector<NestedInteger>>() builds a value of any of the problem\'s types'],
  [/\bsetSecret\b/, "setSecret(number) sets what guess or isBadVersion answers by"],
];

export function helpersIn(scaffold: string): string[] {
  const named = /^\/\/ Helpers: .*/m.exec(scaffold)?.[0] ?? " ";
  return HELPERS.filter(([needed]) => needed.test(named)).map(([, text]) => text);
}

function helperNames(shape: Shape): string[] {
  const byStyle: Partial<Record<Shape["style"], string[]>> = {
    cycle: ["withCycle", "nodeAt"],
    intersection: ["joined", "nodeAt"],
    "node-values": ["nodeWith"],
    "delete-node": ["nodeWith"],
    guess: ["setSecret"],
    "bad-version": ["setSecret"],
  };
  const byType = typesIn(shape).flatMap((type) =>
    isNode(type) ? ["to", "from"].map((way) => way + NODE_KINDS[type.kind].word) : type.kind === "object" ? "json" : [],
  );
  return [...new Set([...byType, ...(byStyle[shape.style] ?? [])])];
}

function refuse(cause: string): never {
  throw new UserError(cause, "Change the problem's signature, or use --language typescript.");
}

function typeName(type: ValueType, written: string): string {
  return cppType(type) ?? refuse(`The type ${written} has no form in C++.`);
}

function checkedName(name: string): string {
  return KEYWORDS.has(name) || !/^[a-z_]\w*$/i.test(name) ? refuse(`${name} cannot be a name in C++.`) : name;
}

function member(
  callable: Callable,
  written: Pick<Signature, "params"> & { returns?: string },
  isConstructor = false,
): string {
  const params = callable.params.map((type, at) => {
    const { name = "", type: text = "" } = written.params[at] ?? {};
    const isReference = type.kind === "array" || (type.kind === "object" && type.name === "MountainArray");
    const plain = name.replace(/\W/g, "") || `arg${at + 1}`;
    return `${typeName(type, text)}${isReference ? "&" : ""} ${KEYWORDS.has(plain) ? `${plain}_` : plain}`;
  });
  const returns = isConstructor ? "" : `${typeName(callable.returns, written.returns ?? "")} `;
  return `    ${returns}${checkedName(callable.name)}(${params.join(", ")}) {\n    }`;
}

/** As LeetCode would give it, with empty bodies. */
function starterOf({ signature }: Specification, shape: Shape): string {
  const data = { params: [{ name: "data", type: "string" }] };
  const inverse: Callable = { name: inverseName(shape), params: [{ kind: "string" }], returns: shape.answer };
  const members =
    signature.kind === "class"
      ? [
          member(shape, signature, true),
          ...shape.methods.map((method, at) => member(method, signature.methods[at] ?? data)),
        ]
      : [
          member(shape, shape.style === "bad-version" ? { params: [{ name: "n", type: "number" }] } : signature),
          ...(shape.style === "round-trip" ? [member(inverse, data)] : []),
        ];
  const name =
    signature.kind === "class"
      ? shape.name
      : shape.style === "round-trip" && shape.name === "serialize"
        ? "Codec"
        : "Solution";
  const keys: string[] = [
    ...typesIn(shape).map((type) => (type.kind === "object" ? type.name : type.kind)),
    shape.style,
  ];
  const provided = Object.entries(PROVIDED).flatMap(([key, text]) => (keys.includes(key) ? ` * ${text}` : []));
  const comment = provided.length > 0 ? ["/**", " * Already defined:", ...provided, " */"] : [];
  return [...comment, `class ${name} {`, "public:", members.join("\n\n"), "};"].join("\n");
}

function withBodies(parse: Parse, starter: string): string {
  const edits = outlineOf(parse, starter).functions.flatMap(({ node }) => {
    const body = child(node, "body");
    if (!body) return [];
    const indent = /[ \t]*$/.exec(starter.slice(0, node.start))?.[0] ?? "";
    const lines = BODY.map((line) => `${indent}    ${line}\n`).join("");
    return { ...body, text: `${body.text.slice(0, -1).trimEnd()}\n${lines}${indent}}` };
  });
  return `${edited(starter, edits)
    .replace(/[ \t]+$/gm, "")
    .trim()}\n`;
}

/** What the problem declares and the support code lacks. It stands in the test file, so that the solution pastes as it is. */
function declaredFor({ declarations }: Specification, provided: string[]): string[] {
  const { types = [], globals = [] } = declarations ?? {};
  const plain = (name: string): string => name.replace(/^_/, "");
  const typeOf = (text: string): string => {
    const own = types.find(({ name }) => plain(name) === plain(text.split("|")[0]?.trim() ?? ""));
    return own ? `${plain(own.name)}*` : typeName(parseType(text, undefined), text);
  };
  const prototype = ({ name, params, returns }: (typeof globals)[number]): string =>
    `${typeOf(returns)} ${name}(${params.map((param) => typeOf(param.type)).join(", ")})`;
  const isLacking = ({ name }: { name: string }): boolean =>
    !["ListNode", "TreeNode", ...provided].includes(plain(name));
  return [
    ...types.filter(isLacking).flatMap(({ name, fields, methods }) => {
      const params = fields.map((field) => `${typeOf(field.type)} ${field.name} = {}`).join(", ");
      const made = `${plain(name)}(${params}) : ${fields.map((field) => `${field.name}(${field.name})`).join(", ")} {}`;
      const members = [
        ...fields.map((field) => `${typeOf(field.type)} ${field.name};`),
        ...(fields.length > 0 ? [made] : []),
        ...methods.map((method) => `virtual ${prototype(method)} = 0;`),
      ];
      return ["", `struct ${plain(name)} {`, ...members.map((line) => `    ${line}`), "};"];
    }),
    ...globals.filter(isLacking).flatMap((one) => ["", "// For the tests to define.", `${prototype(one)};`]),
  ];
}

export function scaffoldWith(parse: Parse): Language["scaffold"] {
  return (specification, given) => {
    const shape = uncurried(given);
    const starter = specification.starters?.cpp?.replaceAll("\r", "") ?? starterOf(specification, shape);
    const helpers = helperNames(shape);
    const test = [
      "#include <gtest/gtest.h>",
      "",
      ...(helpers.length > 0 ? [`// Helpers: ${helpers.join(", ")}`] : []),
      '#include "leetcode.h"',
      ...[...providedFor(shape).values()].map((name) => `using ${name};`),
      ...declaredFor(specification, [...providedFor(shape).keys()]),
      "",
      `#include "${fileNames(specification.slug).implementation}"`,
      "",
      "// Tests will be added one at a time by the Driver",
      "",
    ];
    return { implementation: withBodies(parse, starter), test: test.join("\n") };
  };
}
