import { plural } from "../../../enforcer/text.ts";
import { type Callable, type CallStyle, changedParameter, type Shape } from "../../../languages/shape.ts";
import type { Signature } from "../../../languages/signature.ts";
import { fits, innermost, isNode, type NodeKind, parseType, type ValueType } from "../../../languages/value-type.ts";
import type { Problem } from "../problem/problem.ts";
import * as wording from "./statement.ts";

const NUMBER: ValueType = { kind: "number" };
const JSON_VALUE: ValueType = { kind: "json" };
const LIST: ValueType = { kind: "list" };
const NODE_KIND_BY_LINKS = new Map<string, NodeKind>([
  ["left,next,right", "linked-tree"],
  ["children", "n-ary"],
  ["neighbors", "graph"],
  ["next,random", "random-list"],
  ["child,next,prev", "multilevel"],
]);
const shapes = new WeakMap<Problem, Shape>();

export function shapeOf(problem: Problem): Shape {
  const shape = shapes.get(problem) ?? readShape(problem);
  shapes.set(problem, shape);
  return shape;
}

function readShape(problem: Problem): Shape {
  const { signature, statement } = problem;
  const nodeKind = declaredNodeKind(problem) ?? wording.nodeKindOf(statement);
  const callable = (source: Pick<Signature, "name" | "params"> & { returns?: string }): Callable => ({
    name: source.name,
    params: source.params.map((param) => parseType(param.type, nodeKind)),
    returns: parseType(source.returns ?? "unknown", nodeKind),
  });
  const entry = callable(signature);
  const style = styleOf(problem, entry);
  const answer = answerType(problem, style, entry);
  const order = orderOf(statement, style, answer);
  return {
    ...entry,
    ...order,
    style,
    methods: signature.kind === "class" ? signature.methods.map(callable) : [],
    inputs: inputTypes(problem, style, entry),
    answer,
    severalAnswers:
      answer.kind !== "boolean" && wording.allowsSeveralAnswers(statement, order.outerOrder, answer.kind === "number"),
    tolerance: wording.toleranceOf(statement),
  };
}

function declaredNodeKind({ declarations }: Problem): NodeKind | undefined {
  const fields = declarations?.types.find(({ name }) => /^_?Node$/.test(name))?.fields ?? [];
  const links = fields.map(({ name }) => name).filter((name) => name !== "val");
  return NODE_KIND_BY_LINKS.get(links.sort().join());
}

function styleOf({ signature, statement, examples }: Problem, { name, params, returns }: Callable): CallStyle {
  const args = examples[0]?.args ?? [];
  if (signature.kind === "class") {
    const isIterator = signature.methods.some((method) => method.name === "hasNext");
    return isIterator && args.length === 1 ? "drain" : "design";
  }
  const kinds = params.map((param) => param.kind).join();
  if (kinds === "list" && args.length === 2) return returns.kind === "void" ? "delete-node" : "cycle";
  if (kinds === "list,list" && args.length === 5) return "intersection";
  if (params.length === 1 && args.length === 2 && /\bisBadVersion\b/.test(statement)) return "bad-version";
  if (params.length === 1 && args.length === 2 && /\bguess\(/.test(statement)) return "guess";
  if (/^(serialize|encode)$/.test(name) && /deserializ|decod/i.test(statement)) return "round-trip";
  if (params.some((param, index) => index > 0 && param.kind === "tree" && typeof args[index] === "number")) {
    return "node-values";
  }
  if (returns.kind === "void") return "in-place";
  const counts = returns.kind === "number" && params[0]?.kind === "array";
  const printsArray = examples.some(({ expected }) => typeof expected === "string" && expected.includes("["));
  return counts && (printsArray || wording.asksForPrefix(statement)) ? "prefix" : "plain";
}

function inputTypes({ examples }: Problem, style: CallStyle, { params }: Callable): ValueType[] {
  switch (style) {
    case "design":
      return [
        { kind: "array", of: { kind: "string" } },
        { kind: "array", of: JSON_VALUE },
      ];
    case "cycle":
    case "delete-node":
      return [LIST, NUMBER];
    case "intersection":
      return [NUMBER, LIST, LIST, NUMBER, NUMBER];
    case "guess":
    case "bad-version":
      return [NUMBER, NUMBER];
    case "node-values":
      return params.map((param, index) => (typeof examples[0]?.args[index] === "number" ? NUMBER : param));
    default:
      return params;
  }
}

function answerType({ examples }: Problem, style: CallStyle, { params, returns }: Callable): ValueType {
  switch (style) {
    case "design":
    case "drain":
      return { kind: "array", of: JSON_VALUE };
    case "in-place":
    case "prefix":
    case "delete-node":
    case "round-trip":
      return params[changedParameter(params)] ?? JSON_VALUE;
    case "cycle":
      return isNode(returns) ? NUMBER : returns;
    case "intersection":
    case "bad-version":
      return NUMBER;
    case "node-values":
      return isNode(returns) && typeof examples[0]?.expected === "number" ? JSON_VALUE : returns;
    default:
      return returns;
  }
}

function orderOf(statement: string, style: CallStyle, answer: ValueType): wording.Freedom {
  if (style === "prefix") return { outerOrder: wording.freesPrefixOrder(statement), innerOrder: false };
  if (answer.kind !== "array" && answer.kind !== "json") return { outerOrder: false, innerOrder: false };
  const { outerOrder, innerOrder } = wording.orderFreedom(statement);
  // A class's answers come in the order of its calls; only a list that one call returns can be free.
  if (style === "design") return { outerOrder: false, innerOrder: /any\W+order/i.test(statement) };
  return { outerOrder, innerOrder: innerOrder && !isNode(innermost(answer)) };
}

/** Why these inputs cannot be turned into a call, if they cannot. */
export function inputFault(shape: Shape, args: unknown[]): string | undefined {
  if (args.length !== shape.inputs.length)
    return `it has ${plural(args.length, "value")} where ${shape.inputs.length} ${shape.inputs.length === 1 ? "belongs" : "belong"}`;
  const misfit = shape.inputs.findIndex((type, index) => !fits(type, args[index]));
  if (misfit >= 0) return `value ${misfit + 1} does not have its parameter's type`;
  return shape.style === "design" ? callsFault(shape, args[0] as string[], args[1] as unknown[]) : undefined;
}

function callsFault(shape: Shape, names: string[], lists: unknown[]): string | undefined {
  if (names.length === 0 || names.length !== lists.length) return "it needs one argument list for each name";
  for (const [index, name] of names.entries()) {
    const callable = index === 0 ? shape : shape.methods.find((method) => method.name === name);
    if (!callable) return `${shape.name} has no method ${name}`;
    const list = lists[index] ?? [];
    if (!Array.isArray(list) || !callable.params.every((type, position) => fits(type, list[position]))) {
      return `the arguments of call ${index + 1} (${name}) do not have its parameters' types`;
    }
  }
  return undefined;
}

/** Why no solution of this problem can be judged, if none can. */
export function whyUnjudgeable(problem: Problem): string | undefined {
  const shape = shapeOf(problem);
  const types = [...shape.inputs, shape.answer];
  if (shape.style === "design") types.push(...shape.params, ...shape.methods.flatMap((m) => [...m.params, m.returns]));
  const unsupported = types.map(innermost).find((type) => type.kind === "unsupported");
  if (unsupported) return `The judge cannot build values of type ${unsupported.text}.`;
  const faults = problem.examples.map(({ args }) => inputFault(shape, args));
  if (faults.length > 0 && faults.every(Boolean))
    return `The examples' input does not match the signature: ${faults[0]}.`;
  return undefined;
}
