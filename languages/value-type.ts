export type NodeKind = "list" | "tree" | "linked-tree" | "n-ary" | "graph" | "random-list" | "multilevel";

const OBJECT_NAMES = ["NestedInteger", "Employee", "Iterator", "MountainArray"] as const;
export type ObjectName = (typeof OBJECT_NAMES)[number];

/** A TypeScript type, reduced to what decides how a printed value becomes an argument. */
export type ValueType =
  /** `form` is for a stub in a language that has several types of number or text. The judge goes by the code's own. */
  | { kind: "number" | "string" | "boolean" | "void" | "json" | NodeKind; form?: "long" | "double" | "char" }
  | { kind: "array"; of: ValueType }
  | { kind: "object"; name: ObjectName }
  | { kind: "unsupported"; text: string };

const NODE_KINDS: string[] = ["list", "tree", "linked-tree", "n-ary", "graph", "random-list", "multilevel"];

export function isNode(type: ValueType): type is { kind: NodeKind } {
  return NODE_KINDS.includes(type.kind);
}

export function innermost(type: ValueType): ValueType {
  return type.kind === "array" ? innermost(type.of) : type;
}

/** `_Node` names a different class in each problem, so `nodeKind` says which one the statement describes. */
export function parseType(source: string, nodeKind: NodeKind | undefined): ValueType {
  const text = source
    .replace(/\breadonly\b|\s/g, "")
    .replace(/\|(null|undefined)\b|\b(null|undefined)\|/g, "")
    .replace(/^\(([^()]*)\)$/, "$1");
  const element = /^(?:Readonly)?Array<(.+)>$/.exec(text)?.[1] ?? /^([^|]+|\(.+\)(?:\[\])*)\[\]$/.exec(text)?.[1];
  if (element) return { kind: "array", of: parseType(element, nodeKind) };
  if (text === "number" || text === "string" || text === "boolean" || text === "void") return { kind: text };
  if (text === "ListNode") return { kind: "list" };
  if (text === "TreeNode") return { kind: "tree" };
  if (/^_?Node$/.test(text) && nodeKind) return { kind: nodeKind };
  const name = OBJECT_NAMES.find((known) => known === text);
  if (name) return { kind: "object", name };
  const rest = text.replace(/"[^"]*"|'[^']*'|\w+\??:|\b(number|string|boolean|any|unknown|null|Record|Array)\b/g, "");
  return /[a-z]|=>/i.test(rest) ? { kind: "unsupported", text: source } : { kind: "json" };
}

/** Whether `value` is how a statement would print a value of this type. */
export function fits(type: ValueType, value: unknown): boolean {
  switch (type.kind) {
    case "number":
      return typeof value === "number";
    case "string":
      return typeof value === "string";
    case "boolean":
      return typeof value === "boolean";
    case "array":
      return Array.isArray(value) && value.every((item) => item === null || fits(type.of, item));
    case "object":
      return Array.isArray(value) || (type.name === "NestedInteger" && typeof value === "number");
    case "graph":
    case "random-list":
      return Array.isArray(value) && value.every(Array.isArray);
    case "list":
    case "tree":
    case "linked-tree":
    case "multilevel":
    case "n-ary":
      return Array.isArray(value) && value.every((item) => item === null || typeof item !== "object");
    default:
      return type.kind !== "unsupported";
  }
}
