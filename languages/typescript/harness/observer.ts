// Runs in the test thread, between the tests and the solution. It turns each call back into a statement's input.
import { beforeEach } from "vitest";
import { reversedWhereFree, type Shape } from "../../shape.ts";
import type { ValueType } from "../../value-type.ts";
import { type AnyNode, build, print, reachable } from "./nodes.ts";

/** For one test. A test of many random inputs needs no more to be judged. */
const MOST_CHARACTERS = 8_000_000;
const MOST_INPUTS = 200;

type Callable = (...args: unknown[]) => unknown;

let inputs: unknown[][] = [];
let room = 0;

beforeEach(({ task }) => {
  [inputs, room] = [[], MOST_CHARACTERS];
  Object.assign(task.meta, { inputs });
});

function printAll(types: ValueType[], args: unknown[]): unknown[] {
  // Such a tree is printed by its next pointers only as an answer.
  return types.map((type, index) => print(type.kind === "linked-tree" ? { kind: "tree" } : type, args[index]));
}

function inputOf({ style, params, inputs: types }: Shape, args: unknown[]): unknown[] {
  const listOf = (head: unknown): AnyNode[] => [...reachable("list", head)];
  const valuesOf = (nodes: AnyNode[]): unknown[] => nodes.map(({ val }) => val);
  switch (style) {
    case "cycle": {
      const nodes = listOf(args[0]);
      return [valuesOf(nodes), nodes.indexOf(nodes.at(-1)?.next as AnyNode)];
    }
    case "intersection": {
      const [one, other] = [listOf(args[0]), listOf(args[1])];
      const inOther = new Set(other);
      const shared = one.filter((node) => inOther.has(node));
      const skips = [one, other].map(({ length }) => length - shared.length);
      return [shared[0]?.val ?? 0, valuesOf(one), valuesOf(other), ...skips];
    }
    case "node-values":
      return printAll(
        types,
        args.map((arg, index) => (params[index]?.kind === types[index]?.kind ? arg : (arg as AnyNode).val)),
      );
    default:
      return printAll(params, args);
  }
}

/** A copy, since the solution may change its arguments. Undefined where they cannot be printed. */
function copyOf(printed: () => unknown[]): unknown[] | undefined {
  try {
    const text = JSON.stringify(printed());
    room -= text.length;
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function keep(input: unknown[] | undefined): void {
  if (input && room >= 0 && inputs.length < MOST_INPUTS) inputs.push(input);
}

/** Each object is one input: the names called, and an argument list for each. */
function observedClass(real: Callable, shape: Shape): Callable {
  return new Proxy(real, {
    construct(target, args) {
      const [names, lists] = [[shape.name], [copyOf(() => printAll(shape.params, args))]];
      keep(shape.style === "design" ? [names, lists] : lists[0]);
      const instance = Reflect.construct(target, args);
      // The object's calls to its own methods do not pass through here.
      return new Proxy(instance, {
        get(_, key) {
          const method = shape.methods.find(({ name }) => name === key);
          if (!method) return instance[key];
          return (...given: unknown[]) => {
            names.push(method.name);
            lists.push(copyOf(() => printAll(method.params, given)));
            return instance[key](...given);
          };
        },
      });
    },
  });
}

export function observed(real: Callable, shape: Shape, standIn?: { answer: Callable; reversed: boolean }): Callable {
  if (shape.style === "design" || shape.style === "drain") return observedClass(real, shape);
  return (...args) => {
    const input = copyOf(() => inputOf(shape, args));
    keep(input);
    if (!standIn) return real(...args);
    const answer = standIn.answer(...structuredClone(input ?? []));
    return build(shape.answer, standIn.reversed ? reversedWhereFree(shape, answer) : answer);
  };
}
