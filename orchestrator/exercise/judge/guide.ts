import type { CallStyle, Shape } from "../../../languages/shape.ts";
import { innermost, isNode, type NodeKind } from "../../../languages/value-type.ts";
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

/** Tells the Verifier what each export of the oracle takes and returns for this problem. */
export function oracleGuide(problem: Problem): string {
  const shape = shapeOf(problem);
  const names = inputNames(problem, shape).join(", ");
  const example = problem.examples[0];
  const shown = example
    ? ` For example, solve(${example.args.map(describeValue).join(", ")}) returns ${describeValue(readAnswer(shape, example.expected))}.`
    : "";
  return [
    `The oracle imports nothing. It takes and returns plain JSON values, never node objects. ${answerForm(problem)}`,
    "",
    `- \`export function solve(${names})\` returns the answer, by the plainest brute force.${shown}`,
    `- \`export function sample(int)\` returns one small input as the array \`[${names}]\`. \`int(min, max)\` gives an integer, both ends included, and is the only randomness allowed. Keep every constraint and guarantee of the statement. Vary the size from the smallest allowed to about 8, and draw from few values, so that ties and repeats are common.`,
    `- \`export function largest()\` returns \`[${names}]\` at the constraints' size limit, chosen so that a slow solution cannot finish early. Build it with a loop. solve is never called on it.`,
    shape.severalAnswers
      ? `- \`export function accepts(args, output)\` is required, because several answers are right. \`args\` is \`[${names}]\`. It returns true when \`output\` is a right answer, and false for anything else.`
      : "- Leave out `accepts(args, output)`, unless one input has several right answers that differ in more than order.",
  ].join("\n");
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
