// Between C++ types and those of problems.
import type { Shape } from "../shape.ts";
import { innermost, type NodeKind, parseType, type ValueType } from "../value-type.ts";

/** The namespace in support/leetcode/types.h of each kind's `Node`, and the name in its converters. */
export const NODE_KINDS: Record<NodeKind, { space?: string; word: string }> = {
  list: { word: "List" },
  tree: { word: "Tree" },
  "linked-tree": { space: "linked_tree", word: "LinkedTree" },
  "n-ary": { space: "n_ary", word: "NaryTree" },
  graph: { space: "graph", word: "Graph" },
  "random-list": { space: "random_list", word: "RandomList" },
  multilevel: { space: "multilevel", word: "MultilevelList" },
};

/** Without `const` and `&`. */
export function valueType(declared: string): string {
  return declared
    .replace(/\bconst\b|\bstd::|&/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function elementType(declared: string): string | undefined {
  return /^vector<(.+)>$/.exec(valueType(declared))?.[1]?.trim();
}

/** As LeetCode would declare it. Undefined for a type that C++ has no form for. */
export function cppType(type: ValueType): string | undefined {
  switch (type.kind) {
    case "number":
      return type.form === "long" ? "long long" : type.form === "double" ? "double" : "int";
    case "string":
      return type.form === "char" ? "char" : "string";
    case "boolean":
      return "bool";
    case "void":
      return "void";
    case "array": {
      const element = cppType(type.of);
      return element && `vector<${element}>`;
    }
    case "object":
      return type.name === "Employee" ? "Employee*" : type.name;
    case "list":
      return "ListNode*";
    case "tree":
      return "TreeNode*";
    case "json":
    case "unsupported":
      return undefined;
    default:
      return "Node*";
  }
}

/** A declared type in the notation of problem files. */
export function notationOf(declared: string): string {
  const [type, element] = [valueType(declared), elementType(declared)];
  if (element) {
    const inner = notationOf(element);
    return inner.includes("|") ? `Array<${inner}>` : `${inner}[]`;
  }
  if (/^((unsigned|signed|long|short|int|double|float|u?int\d+_t|size_t)\b ?)+$/.test(type)) return "number";
  if (/^(string|string_view|char)$/.test(type)) return "string";
  if (/^(ListNode|TreeNode|Node)\*$/.test(type)) return `${type.replace(/^Node/, "_Node").slice(0, -1)} | null`;
  const name = type.replace("*", "");
  if (type === "void" || parseType(name, undefined).kind === "object") return name;
  return type === "bool" ? "boolean" : "unknown";
}

/** False only where the declared type is known, and is another. */
export function mayHold(declared: string, type: ValueType): boolean {
  const notation = notationOf(declared);
  if (notation.includes("unknown") || innermost(type).kind === "json") return true;
  return notation === notationOf(cppType(type) ?? "");
}

export function typesIn(shape: Shape): ValueType[] {
  return [shape, ...shape.methods].flatMap(({ params, returns }) => [...params, returns]).map(innermost);
}

/** The qualified names of what LeetCode defines for this problem alone, by their plain names. */
export function providedFor(shape: Shape): Map<string, string> {
  const provided = new Map<string, string>();
  for (const type of typesIn(shape)) {
    const space = Object.entries(NODE_KINDS).find(([kind]) => kind === type.kind)?.[1].space;
    if (space) provided.set("Node", `leetcode::${space}::Node`);
    if (type.kind === "object") provided.set(type.name, `leetcode::${type.name}`);
  }
  if (shape.style === "guess") provided.set("guess", "leetcode::guess");
  if (shape.style === "bad-version") provided.set("isBadVersion", "leetcode::isBadVersion");
  return provided;
}

export function isClass({ style }: Shape): boolean {
  return style === "design" || style === "drain";
}

export function inverseName({ name }: Shape): string {
  return name === "encode" ? "decode" : "deserialize";
}

/** Problem files give first-bad-version the curried form that it has in TypeScript. */
export function uncurried(shape: Shape): Shape {
  if (shape.style !== "bad-version") return shape;
  return { ...shape, params: [{ kind: "number" }], returns: { kind: "number" } };
}
