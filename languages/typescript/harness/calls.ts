import { type CallStyle, changedParameter, type Shape } from "../../shape.ts";
import { isNode } from "../../value-type.ts";
import { exported, type Program } from "./load.ts";
import { type AnyNode, build, listNodes, print, reachable } from "./nodes.ts";

/** Only `run` is timed: building the arguments and printing the answer are not the solution's work. */
export interface Call {
  run(): unknown;
  answer?(returned: unknown): unknown;
}

type Prepare = (program: Program, shape: Shape, args: unknown[]) => Call;

function buildAll({ params }: Pick<Shape, "params">, args: unknown[]): unknown[] {
  return params.map((type, index) => build(type, args[index]));
}

function plain(program: Program, shape: Shape, args: unknown[]): Call {
  const built = buildAll(shape, args);
  const { kind } = shape.returns;
  // A copy prints just like its original, so only identity can tell them apart.
  const copies = (kind === "graph" || kind === "random-list") && shape.params[0]?.kind === kind;
  const originals = copies ? reachable(kind, built[0]) : undefined;
  return {
    run: () => exported(program, shape.name)(...built),
    answer(returned) {
      if (copies && [...reachable(kind, returned)].some((node) => originals?.has(node))) {
        throw new Error("the copy shares nodes with the original");
      }
      return print(shape.returns, returned);
    },
  };
}

function inPlace(program: Program, shape: Shape, args: unknown[]): Call {
  const built = buildAll(shape, args);
  return {
    run: () => exported(program, shape.name)(...built),
    answer: () => print(shape.answer, built[changedParameter(shape.params)]),
  };
}

function prefix(program: Program, shape: Shape, args: unknown[]): Call {
  const built = buildAll(shape, args);
  const items = built[0] as unknown[];
  return {
    run: () => exported(program, shape.name)(...built),
    answer(count) {
      if (typeof count !== "number" || !Number.isInteger(count) || count < 0 || count > items.length) {
        throw new Error(`${count} is not a count of the array's elements`);
      }
      return items.slice(0, count);
    },
  };
}

function design(program: Program, shape: Shape, args: unknown[]): Call {
  const [names, lists] = args as [string[], (unknown[] | null)[]];
  const calls = names.slice(1).map((name, index) => {
    const method = shape.methods.find((candidate) => candidate.name === name);
    if (!method) throw new Error(`${shape.name} has no method ${name}`);
    return { method, built: buildAll(method, lists[index + 1] ?? []) };
  });
  const constructorArgs = buildAll(shape, lists[0] ?? []);
  return {
    run() {
      const instance = Reflect.construct(exported(program, shape.name), constructorArgs);
      const results = calls.map(({ method, built }) => {
        const returned = instance[method.name](...built);
        // Printed at once, as a later call may change what this one returned.
        return method.returns.kind === "void" ? null : print(method.returns, returned);
      });
      return [null, ...results];
    },
  };
}

function drain(program: Program, shape: Shape, args: unknown[]): Call {
  const built = buildAll(shape, args);
  return {
    run() {
      const iterator = Reflect.construct(exported(program, shape.name), built);
      const items: unknown[] = [];
      while (iterator.hasNext()) items.push(iterator.next());
      return items;
    },
  };
}

function cycle(program: Program, shape: Shape, [values, pos]: unknown[]): Call {
  const nodes = listNodes(values as unknown[]);
  const tail = nodes.at(-1);
  if (tail) tail.next = nodes[pos as number] ?? null;
  return {
    run: () => exported(program, shape.name)(nodes[0] ?? null),
    answer(returned) {
      if (!isNode(shape.returns)) return returned;
      const index = (nodes as unknown[]).indexOf(returned);
      if (returned !== null && index < 0) throw new Error("the answer is not a node of the list");
      return index;
    },
  };
}

function intersection(program: Program, shape: Shape, args: unknown[]): Call {
  const [sharedValue, valuesA, valuesB, skipA, skipB] = args as [number, unknown[], unknown[], number, number];
  const listA = listNodes(valuesA);
  const shared = sharedValue === 0 ? undefined : listA[skipA];
  const listB = listNodes(shared ? valuesB.slice(0, skipB) : valuesB);
  const lastOwn = listB.at(-1);
  if (lastOwn && shared) lastOwn.next = shared;
  return {
    run: () => exported(program, shape.name)(listA[0] ?? null, listB[0] ?? shared ?? null),
    answer(returned) {
      if (returned === null) return 0;
      if (!shared || returned !== shared) throw new Error("the answer is not the first shared node");
      return shared.val;
    },
  };
}

function nodeValues(program: Program, shape: Shape, args: unknown[]): Call {
  const built = buildAll(shape, args);
  const nodes = [...reachable("tree", built[0])];
  const linked = built.map((value, index) =>
    shape.params[index]?.kind === "tree" && typeof value === "number" ? nodes.find(({ val }) => val === value) : value,
  );
  const byValue = isNode(shape.returns) && !isNode(shape.answer);
  return {
    run: () => exported(program, shape.name)(...linked),
    answer: (returned) => (byValue ? returned && (returned as AnyNode).val : print(shape.returns, returned)),
  };
}

function deleteNode(program: Program, shape: Shape, [values, value]: unknown[]): Call {
  const nodes = listNodes(values as unknown[]);
  const target = nodes.find(({ val }) => val === value);
  return { run: () => exported(program, shape.name)(target), answer: () => print(shape.answer, nodes[0]) };
}

function roundTrip(program: Program, shape: Shape, args: unknown[]): Call {
  const built = buildAll(shape, args);
  return {
    run() {
      const text = exported(program, shape.name)(...built);
      if (typeof text !== "string") throw new Error(`${shape.name} did not return a string`);
      return exported(program, shape.name === "encode" ? "decode" : "deserialize")(text);
    },
    answer: (returned) => print(shape.answer, returned),
  };
}

function guess(program: Program, shape: Shape, [n, pick]: unknown[]): Call {
  return {
    run() {
      Reflect.set(globalThis, "guess", (number: number) => Math.sign(Number(pick) - number));
      return exported(program, shape.name)(n);
    },
  };
}

function badVersion(program: Program, shape: Shape, [n, bad]: unknown[]): Call {
  const isBadVersion = (version: number): boolean => version >= Number(bad);
  return { run: () => (exported(program, shape.name)(isBadVersion) as (n: unknown) => unknown)(n) };
}

export const CALL_STYLES: Record<CallStyle, Prepare> = {
  plain,
  "in-place": inPlace,
  prefix,
  design,
  drain,
  cycle,
  intersection,
  "node-values": nodeValues,
  "delete-node": deleteNode,
  "round-trip": roundTrip,
  guess,
  "bad-version": badVersion,
};
