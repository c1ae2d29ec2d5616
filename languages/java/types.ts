// Java's types as they are written, to and from those of problems.
import type { ValueType } from "../value-type.ts";

const BOXES: Record<string, string> = {
  int: "Integer",
  long: "Long",
  short: "Short",
  byte: "Byte",
  double: "Double",
  float: "Float",
  char: "Character",
  boolean: "Boolean",
};
const COLLECTION = /^(?:java\.util\.)?(?:\w*List|\w*Set|Collection|Iterable|\w*Deque|Queue)<(?:\? extends )?(.+)>$/;

export function boxed(type: string): string {
  return Object.hasOwn(BOXES, type) ? String(BOXES[type]) : type;
}

export function unboxed(type: string): string {
  return Object.keys(BOXES).find((primitive) => BOXES[primitive] === type) ?? type;
}

export function isArray(type: string): boolean {
  return type.endsWith("[]");
}

/** Of an array or a collection. */
export function elementOf(type: string): string | undefined {
  return isArray(type) ? type.slice(0, -2) : COLLECTION.exec(type)?.[1];
}

/** In the notation of problem files. */
export function notationOf(type: string): string {
  const element = elementOf(type);
  if (element) return `${notationOf(element).replace(/^.* \| null$/, "($&)")}[]`;
  const plain = unboxed(type);
  if (plain === "void" || plain === "boolean") return plain;
  if (plain === "char" || plain === "String") return "string";
  if (plain !== boxed(plain)) return "number";
  if (/^(List|Tree)?Node$/.test(type)) return `${type} | null`;
  return /^(NestedInteger|Employee|MountainArray|Iterator)\b/.exec(type)?.[0] ?? "unknown";
}

/** As LeetCode would declare it. Undefined for what has no form in Java. */
export function javaType(type: ValueType): string | undefined {
  switch (type.kind) {
    case "number":
      return type.form ?? "int";
    case "string":
      return type.form ?? "String";
    case "boolean":
    case "void":
      return type.kind;
    case "list":
      return "ListNode";
    case "tree":
      return "TreeNode";
    case "object":
      return type.name === "Iterator" ? "Iterator<Integer>" : type.name;
    case "array": {
      const element = javaType(type.of);
      return element && (type.of.kind === "object" ? `List<${element}>` : `${element}[]`);
    }
    case "json":
    case "unsupported":
      return undefined;
    default:
      return "Node";
  }
}
