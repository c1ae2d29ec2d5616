import type { CallStyle, Shape } from "../../../languages/shape.ts";
import { innermost, isNode, type NodeKind } from "../../../languages/value-type.ts";
import { render } from "../../../templates/render.ts";
import type { Problem } from "../problem/problem.ts";
import { readAnswer } from "./compare.ts";
import { describeValue } from "./describe.ts";
import { shapeOf } from "./shape.ts";

const NOTATION: Record<NodeKind, string> = {
  list: "A linked list is the array of its values; the empty list is [].",
  tree: "A binary tree is its level-order array, with null for a missing child; the empty tree is [].",
  "linked-tree": 'The input tree is its level-order array. The answer lists each level\'s values, then "#".',
  "n-ary": "An n-ary tree is its level-order array, in which null ends the root and each group of children.",
  graph: "A graph is its adjacency list: entry i holds the neighbours of node i + 1.",
  "random-list": "The list is an array of [value, index that the random pointer points to, or null].",
  multilevel:
    "The input lists each level and then null; each further null skips a node before the next level's parent.",
};

const ANSWER_FORM: Record<CallStyle, string> = {
  plain: "The answer is the returned value.",
  "in-place": "The answer is the changed argument as it is after the call.",
  prefix: "The function returns a count k; the answer is the array of the first k elements after the call.",
  design:
    "The inputs are the names called (the class first) and an argument list for each. The answer is the array of the calls' results, with null for the constructor and for methods that return nothing.",
  drain: "The answer is the array of all that next() gives while hasNext() is true.",
  cycle:
    "The second input is the index that the tail links back to, or -1. Where a node is returned, the answer is its index, or -1 for none.",
  intersection:
    "The inputs are the first shared value (0 for none), both lists, and the number of nodes before the shared part in each. The answer is the first shared value, or 0.",
  "node-values": "A node argument is given by its value, which is unique in the tree. So is a returned node.",
  "delete-node": "The inputs are the list and the value of the node to delete. The answer is the list afterwards.",
  "round-trip": "The answer is the input after encoding and decoding it.",
  guess: "The inputs are n and the hidden number. The answer is the returned value.",
  "bad-version": "The inputs are n and the first bad version. The answer is the returned value.",
};

/** How to read the `args` and `expected` of a case or counterexample of this problem. */
export function answerForm(problem: Problem): string {
  const shape = shapeOf(problem);
  const types = [...shape.inputs, ...shape.params, shape.answer].map(innermost).filter(isNode);
  const notations = new Set(types.map((type) => NOTATION[type.kind]));
  return [ANSWER_FORM[shape.style], ...notations, orderNote(shape)].filter(Boolean).join(" ");
}

function orderNote({ outerOrder, innerOrder }: Shape): string {
  if (outerOrder && innerOrder) return "Order does not count, in the answer or inside its items.";
  if (innerOrder) return "Order inside the answer's items does not count.";
  return outerOrder ? "The order of the answer's items does not count." : "";
}

/** What a test must leave open. */
export function testGuide(problem: Problem): string {
  const shape = shapeOf(problem);
  const order = orderNote(shape);
  return [
    order && `${order} Sort both sides before you compare them.`,
    shape.severalAnswers && "Where an input has several right answers, accept any of them.",
  ]
    .filter(Boolean)
    .join(" ");
}

function kindsIn(shape: Shape): Set<string> {
  const types = shape.style === "design" ? shape.methods.flatMap((method) => method.params) : shape.inputs;
  const nested = types.some((type) => type.kind === "array" && type.of.kind === "array") ? ["nested"] : [];
  return new Set([...types.map((type) => innermost(type).kind), ...nested]);
}

/** Tells the Verifier what each export of the oracle takes and returns for this problem. */
export function oracleGuide(problem: Problem): string {
  const shape = shapeOf(problem);
  const [example] = problem.examples;
  const kinds = kindsIn(shape);
  const isClass = shape.style === "design";
  return render("prompts/oracle", {
    form: answerForm(problem),
    names: inputNames(problem, shape).join(", "),
    example: example !== undefined && {
      args: example.args.map(describeValue).join(", "),
      answer: describeValue(readAnswer(shape, example.expected)),
    },
    severalAnswers: shape.severalAnswers,
    isClass,
    hasText: kinds.has("string"),
    hasRows: kinds.has("nested") && !isClass,
    hasTree: kinds.has("tree") || kinds.has("linked-tree"),
    hasGraph: ["nested", "graph", "n-ary"].some((kind) => kinds.has(kind)),
  }).trimEnd();
}

function inputNames({ signature }: Problem, { style }: Shape): string[] {
  const special: Partial<Record<CallStyle, string[]>> = {
    design: ["names", "argumentLists"],
    cycle: ["values", "pos"],
    intersection: ["sharedValue", "listA", "listB", "skipA", "skipB"],
    "delete-node": ["values", "value"],
    guess: ["n", "pick"],
    "bad-version": ["n", "bad"],
  };
  return special[style] ?? signature.params.map((param) => param.name);
}
