import { isNode, type ValueType } from "./value-type.ts";

export interface Callable {
  name: string;
  params: ValueType[];
  returns: ValueType;
}

/** How printed inputs become a call, and what of that call is the answer. */
export type CallStyle =
  | "plain"
  | "in-place"
  | "prefix"
  | "design"
  | "drain"
  | "cycle"
  | "intersection"
  | "node-values"
  | "delete-node"
  | "round-trip"
  | "guess"
  | "bad-version";

/** A problem's signature in types of no one language, with the rules for comparing its answers. */
export interface Shape extends Callable {
  style: CallStyle;
  methods: Callable[];
  /** The types of the inputs and the answer as statements print them, which may differ from the signature's. */
  inputs: ValueType[];
  answer: ValueType;
  /** Whether the order of the answer's items is free, and the order inside each. */
  outerOrder: boolean;
  innerOrder: boolean;
  severalAnswers: boolean;
  tolerance: number;
}

/** The parameter that an in-place function changes: the first that is not a scalar. */
export function changedParameter(params: ValueType[]): number {
  return Math.max(
    0,
    params.findIndex((param) => param.kind === "array" || isNode(param)),
  );
}

/** An answer that is just as right, in another order. */
export function reversedWhereFree({ outerOrder, innerOrder }: Shape, answer: unknown): unknown {
  if (!Array.isArray(answer)) return answer;
  const items = answer.map((item) => (innerOrder && Array.isArray(item) ? item.toReversed() : item));
  return outerOrder ? items.reverse() : items;
}
