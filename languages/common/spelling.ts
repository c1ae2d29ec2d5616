import type { Pattern } from "../pattern.ts";
import type { Shape } from "../shape.ts";
import type { ValueType } from "../value-type.ts";

/** A type with the words in which the solution declares it, such as `List<int[]>`. Those may be empty. */
export interface Typed {
  type: ValueType;
  declared: string;
}

/** A function, method or constructor as a solution declares it. A constructor has its class's name. */
export interface Declared {
  /** Its class, if it has one. */
  owner?: string;
  name: string;
  params: { name: string; declared: string }[];
  returns: string;
}

export type Freedom = Pick<Shape, "outerOrder" | "innerOrder" | "tolerance">;

/** Functions of each language's support file, for the problems whose inputs are not just their arguments. */
export type Helper =
  /** (head, pos): links the tail to the node at `pos`, unless that is -1, and gives the head. */
  | "withCycle"
  /** (head, node): the node's place in the list, which may have a cycle, or -1 for no node. */
  | "indexIn"
  /** (head, index): no node for -1. */
  | "nodeAt"
  /** (head or root, value) */
  | "nodeWith"
  /** (head, tail): links the first list's end to the second. Either may be empty. */
  | "joined"
  /** (items, count): the first so many. */
  | "firstOf"
  /** (one, other): whether any node can be reached from both. */
  | "sharesNodes"
  /** (number): what `guess` and `isBadVersion` answer by. */
  | "setSecret";

/** What a test does in turn. `call` is the part that is timed. */
export interface Steps {
  setUp: string[];
  call: string[];
  check: string[];
}

/** How a language writes the parts of a test. A function gives undefined for what it cannot write. */
export interface Spelling {
  declarations(code: string): Declared[];
  /** One test with a block of lines for each case. The blocks declare the same names. */
  test(name: string, blocks: string[][]): string;
  comment(text: string): string;
  /** An expression of this type, with nodes and objects built by the support file. */
  value(pattern: Pattern, typed: Typed): string | undefined;
  /** Without `declared`, the variable has its value's type. */
  variable(name: string, code: string, declared?: string): string;
  /** Whether an argument of this type must be a variable. */
  needsVariable?(declared: string): boolean;
  statement(code: string): string;
  create(className: string, args: string[]): string;
  helper(name: Helper, args: string[]): string;
  /** Compares as the judge does: nodes in their printed form, and within the freedom. */
  expect(actual: string, expected: Pattern, typed: Typed, freedom: Freedom): string | undefined;
  /** The SHA-256 of the answer's JSON, with each free order sorted by the items' JSON. */
  expectDigest(actual: string, digest: string, typed: Typed, freedom: Freedom): string | undefined;
  /** That two expressions are the same node, or both none. */
  expectSame(actual: string, expected: string): string;
  /** The lines, and a check of the CPU time that they take. What they declare stays in scope. */
  timed(lines: string[], limitMs: number): string[];
  /** Too many calls of a class for a line each. `call` leaves the list of their answers in `answer`. */
  callsInLoop(shape: Shape, declarations: Declared[], names: Pattern, lists: Pattern): Omit<Steps, "check"> | undefined;
}
