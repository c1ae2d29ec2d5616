import { UserError } from "../../enforcer/errors.ts";
import { child, type Parse } from "../../enforcer/source/syntax-tree.ts";
import type { Language } from "../language.ts";
import type { Callable, Shape } from "../shape.ts";
import type { Signature, Specification } from "../signature.ts";
import { innermost, isNode, type NodeKind, type ObjectName, type ValueType } from "../value-type.ts";
import { membersOf } from "./declarations.ts";
import { type Edit, edited } from "./edits.ts";
import { isIdentifier } from "./names.ts";
import { javaType } from "./types.ts";

const IMPORT = "import java.util.*;\n\n";
const BODY = `{
        // TODO: implement via TDD
        throw new UnsupportedOperationException("Not implemented");
    }`;
const ADVICE = "Solve this problem with --language typescript.";

const FLAT = "like LeetCode's array";
/** For each given type: what the stub says of it, and what a test's author is told. */
const GIVEN: Record<NodeKind | ObjectName, { members: string; helpers: string }> = {
  list: {
    members: "int val; ListNode next;",
    helpers: "toList(1, 2) builds a ListNode, and fromList(head) gives a List<Integer>",
  },
  tree: {
    members: "int val; TreeNode left, right;",
    helpers: "toTree(1, null, 2) builds a TreeNode from level order, and fromTree(root) gives a List<Integer>",
  },
  "linked-tree": {
    members: "int val; Node left, right, next;",
    helpers: 'toLinkedTree(1, 2, 3) builds a Node, and fromLinkedTree(root) gives List.of(1, "#", 2, 3, "#")',
  },
  "n-ary": {
    members: "int val; List<Node> children;",
    helpers: `toNaryTree(1, null, 2, 3) builds a Node, and fromNaryTree(root) gives a List<Integer> ${FLAT}`,
  },
  graph: {
    members: "int val; List<Node> neighbors;",
    helpers:
      "toGraph(new int[][] {{2}, {1}}) builds a Node, fromGraph(node) gives a List<List<Integer>>, and sharesNodes(copy, original) is false for a deep copy",
  },
  "random-list": {
    members: "int val; Node next, random;",
    helpers:
      "toRandomList(new Integer[][] {{7, null}, {8, 0}}) builds a Node, fromRandomList(head) gives a List<List<Integer>>, and sharesNodes(copy, original) is false for a deep copy",
  },
  multilevel: {
    members: "int val; Node prev, next, child;",
    helpers: "toMultilevel(1, 2, null, 3) builds a Node, and fromMultilevel(head) gives a flat list's List<Integer>",
  },
  NestedInteger: {
    members:
      "boolean isInteger(); Integer getInteger(); List<NestedInteger> getList(); void setInteger(int value); void add(NestedInteger item);",
    helpers: 'toNestedInteger(json("[1,[2]]")) builds a NestedInteger',
  },
  Employee: {
    members: "int id; int importance; List<Integer> subordinates;",
    helpers: 'toEmployee(json("[1,5,[2,3]]")) builds an Employee',
  },
  Iterator: { members: "boolean hasNext(); Integer next();", helpers: "List.of(1, 2).iterator() gives an Iterator" },
  MountainArray: {
    members: "int get(int index); int length();",
    helpers: "toMountainArray(new int[] {1, 3, 2}) builds a MountainArray",
  },
};
const BY_STYLE: Partial<Record<Shape["style"], { parent?: string; offers?: string; helpers: string }>> = {
  guess: {
    parent: "GuessGame",
    offers: "int guess(int number), which is -1 for too high, 1 for too low and 0 for right",
    helpers: "setSecret(6) sets the number that guess compares with",
  },
  "bad-version": {
    parent: "VersionControl",
    offers: "boolean isBadVersion(int version)",
    helpers: "setSecret(4) sets the first bad version",
  },
  cycle: { helpers: "withCycle(head, pos) links the tail to the node at pos, and nodeAt(head, index) gives a node" },
  intersection: { helpers: "joined(head, tail) links two lists, and nodeAt(head, index) gives a node" },
  "node-values": { helpers: "nodeWith(root, value) finds a node" },
  "delete-node": { helpers: "nodeWith(head, value) finds a node" },
  prefix: { helpers: "firstOf(array, count) gives an array's start" },
};
const ANY_ORDER = "assertAnswer(expected, actual, ANY_ORDER) compares arrays or lists in any order";
const INNER_ORDER = "with ANY_INNER_ORDER as a further argument, the order inside each item is free";
const HELPER = "// Inherited: ";

function typesOf(shape: Shape): ValueType[] {
  return [shape, ...shape.methods].flatMap(({ params, returns }) => [...params, returns]).map(innermost);
}

function givenIn(shape: Shape): { type: ValueType; members: string; helpers: string }[] {
  const byKey = new Map<NodeKind | ObjectName, ValueType>();
  for (const type of typesOf(shape)) {
    if (type.kind === "object") byKey.set(type.name, type);
    else if (isNode(type)) byKey.set(type.kind, type);
  }
  return [...byKey].map(([key, type]) => ({ type, ...GIVEN[key] }));
}

function noForm(what: string): never {
  throw new UserError(`${what} has no form in Java.`, ADVICE);
}

function checkedName(name: string): string {
  return isIdentifier(name) ? name : noForm(`The name ${name}`);
}

function method(
  written: Pick<Signature, "name" | "params"> & { returns?: string },
  { params, returns }: Callable,
): string {
  const typeOf = (type: ValueType | undefined, text: string): string =>
    (type && javaType(type)) ?? noForm(`The type ${text}`);
  const list = written.params.map(({ name, type }, index) => {
    const own = isIdentifier(name) ? name : checkedName(`${name}Value`);
    return `${typeOf(params[index], type)} ${own}`;
  });
  const result = written.returns === undefined ? "" : `${typeOf(returns, written.returns)} `;
  return `    public ${result}${checkedName(written.name)}(${list.join(", ")}) ${BODY}\n`;
}

function methodsOf({ signature, inverse }: Specification, shape: Shape): string[] {
  if (signature.kind === "class")
    return [method(signature, shape), ...signature.methods.map((one, at) => method(one, shape.methods[at] ?? shape))];
  // In TypeScript this function takes isBadVersion, and gives the one that takes n.
  if (shape.style === "bad-version") return [`    public int ${checkedName(shape.name)}(int n) ${BODY}\n`];
  if (shape.style !== "round-trip") return [method(signature, shape)];
  const name = shape.name === "encode" ? "decode" : "deserialize";
  const back = inverse ?? { name, params: [{ name: "data", type: "string" }], returns: "" };
  return [
    method(signature, shape),
    method(back, { name, params: [shape.returns], returns: shape.params[0] ?? shape.answer }),
  ];
}

function writtenStub(specification: Specification, shape: Shape): string {
  const { signature, declarations } = specification;
  const { parent, offers } = BY_STYLE[shape.style] ?? {};
  const [global] = declarations?.globals ?? [];
  if (global && !parent) noForm(`The given function ${global.name}`);
  const name = signature.kind === "class" ? signature.name : shape.style === "round-trip" ? "Codec" : "Solution";
  const notes = givenIn(shape).map(({ type, members }) => `// Given: ${javaType(type)} { ${members} }\n`);
  const head = parent ? `// ${parent} has ${offers}.\nclass ${name} extends ${parent}` : `class ${name}`;
  return `${notes.join("")}${head} {\n${methodsOf(specification, shape).join("\n")}}\n`;
}

/** Undefined for a starter that does not parse. */
function filledStarter(parse: Parse, starter: string): string | undefined {
  const source = `${starter.replaceAll("\r\n", "\n").replaceAll("\t", "    ").replace(/ +$/gm, "").trim()}\n`;
  const { root, errorLine } = parse(source);
  const bodies = membersOf(root).flatMap(({ node }): Edit[] => {
    const body = child(node, "body");
    return body ? [{ start: body.start, end: body.end, text: BODY }] : [];
  });
  // javac wants a public class in a file of its own name.
  const modifiers = root.children.flatMap((node): Edit[] =>
    node.text.startsWith("public class ") && child(node, "name")?.text !== "Solution"
      ? [{ start: node.start, end: node.start + "public ".length, text: "" }]
      : [],
  );
  return errorLine || bodies.length === 0 ? undefined : edited(source, [...modifiers, ...bodies]);
}

function suiteOf(shape: Shape): string {
  const helpers = [
    ...givenIn(shape).map((given) => given.helpers),
    BY_STYLE[shape.style]?.helpers,
    (shape.outerOrder || shape.innerOrder) && ANY_ORDER,
    shape.innerOrder && shape.style !== "design" && INNER_ORDER,
  ];
  return `import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;

${helpers.flatMap((text) => (text ? `${HELPER}${text}\n` : [])).join("")}class SolutionTest extends LeetCode {
    // Tests will be added one at a time by the Driver
}
`;
}

export function scaffoldWith(parse: Parse): Language["scaffold"] {
  return (specification, shape) => {
    const starter = specification.starters?.java;
    const unknown = typesOf(shape).find((type) => type.kind === "unsupported");
    if (unknown && shape.style !== "bad-version") noForm(`The type ${unknown.text}`);
    const stub = (starter && filledStarter(parse, starter)) || writtenStub(specification, shape);
    return { implementation: IMPORT + stub, test: suiteOf(shape) };
  };
}

export function helpersIn(scaffold: string): string[] {
  const texts = [...Object.values(GIVEN), ...Object.values(BY_STYLE)].map(({ helpers }) => helpers);
  return [...texts, ANY_ORDER, INNER_ORDER].filter((text) => scaffold.includes(`${HELPER}${text}\n`));
}
