// Finds what to call in a solution, whatever its names.
import { listed } from "../../enforcer/text.ts";
import type { Failed } from "../harness.ts";
import type { Callable, Shape } from "../shape.ts";
import { type CppFunction, namesIn, type Outline } from "./outline.ts";
import { inverseName, isClass, mayHold } from "./types.ts";

export type Refusal = Pick<Failed, "fault" | "isUnjudged">;

export interface Entry {
  /** The class, if there is one. */
  owner?: { name: string; scope: string };
  /** The function or the constructor. A class may have none. */
  main?: CppFunction;
  /** A class's methods, or a codec's inverse. One that is inherited may be missing. */
  methods: Map<string, CppFunction>;
}

function takes({ required, params }: CppFunction, { params: { length } }: Pick<Callable, "params">): boolean {
  return required <= length && length <= params.length;
}

function fitsTypes(one: CppFunction, { params, returns }: Callable): boolean {
  return (
    params.every((type, index) => mayHold(one.params[index]?.declared ?? "", type)) &&
    (returns.kind === "void" || mayHold(one.returns, returns))
  );
}

/** Each preference narrows the choice, unless it would leave nothing. */
function narrowed<Item>(items: Item[], ...preferences: ((item: Item, left: Item[]) => boolean)[]): Item[] {
  return preferences.reduce((left, prefers) => {
    const preferred = left.filter((item) => prefers(item, left));
    return preferred.length > 0 ? preferred : left;
  }, items);
}

function spelling(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

function best(functions: CppFunction[], callable: Callable): CppFunction | undefined {
  return narrowed(
    functions.filter((one) => spelling(one.name) === spelling(callable.name) && takes(one, callable)),
    (one) => one.name === callable.name,
    (one) => one.owner === "Solution",
    (one) => fitsTypes(one, callable),
    (one) => one.params.length === callable.params.length,
  )[0];
}

function ambiguous(names: string[], wanted: string): Refusal {
  return { fault: `defines no ${wanted}, and ${listed(names)} fit equally well`, isUnjudged: true };
}

function classEntry({ classes, functions }: Outline, shape: Shape): Entry | Refusal {
  const membersOf = (name: string): CppFunction[] => functions.filter((one) => one.owner === name && one.isPublic);
  const defined = classes.filter(({ isDefined }) => isDefined);
  const named = defined.filter(({ name }) => name === shape.name);
  const hasAll = ({ name }: { name: string }): boolean => shape.methods.every((one) => best(membersOf(name), one));
  const [owner, ...others] = named.length > 0 ? named : defined.filter(hasAll);
  if (!owner) return { fault: `defines no ${shape.name}` };
  if (others.length > 0)
    return ambiguous(
      [owner, ...others].map(({ name }) => name),
      shape.name,
    );
  const members = membersOf(owner.name);
  // A problem's methods have been renamed over the years.
  const spare = members.filter(
    (one) => one.name !== owner.name && !shape.methods.some((method) => best([one], method)),
  );
  const renamed = (method: Callable): CppFunction | undefined => {
    const fitting = spare.filter((one) => takes(one, method) && fitsTypes(one, method));
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  const methods = shape.methods.flatMap((method) => {
    const found =
      best(members, method) ??
      best(
        functions.filter((one) => one.owner && one.isPublic),
        method,
      ) ??
      renamed(method);
    return found ? [[method.name, found] as const] : [];
  });
  return { owner, main: best(members, { ...shape, name: owner.name }), methods: new Map(methods) };
}

function functionEntry({ functions }: Outline, shape: Shape): Entry | Refusal {
  const callable = functions.filter(({ name, owner }) => name !== "main" && name !== owner);
  const offered = callable.filter(({ isPublic }) => isPublic);
  const named = best(offered, shape);
  const [main, ...others] = named
    ? [named]
    : narrowed(
        offered.filter((one) => takes(one, shape) && fitsTypes(one, shape) && !/^(guess|isBadVersion)$/.test(one.name)),
        (one) => one.owner === "Solution",
        // A helper is called by another function.
        (one) => !callable.some((other) => other !== one && namesIn(other.node).has(one.name)),
      );
  if (!main) {
    const isThere = callable.some(({ name }) => name === shape.name);
    if (isThere) return { fault: `has no public ${shape.name} that takes the problem's arguments`, isUnjudged: true };
    return { fault: `defines no ${shape.name}`, isUnjudged: offered.length > 0 };
  }
  if (others.length > 0)
    return ambiguous(
      [main, ...others].map(({ name }) => name),
      shape.name,
    );
  const owner = main.owner === undefined ? undefined : { name: main.owner, scope: main.scope };
  if (shape.style !== "round-trip") return { owner, main, methods: new Map() };
  const name = inverseName(shape);
  const inverse = best(
    offered.filter((one) => one.owner === main.owner),
    { name, params: [{ kind: "string" }], returns: shape.answer },
  );
  return inverse ? { owner, main, methods: new Map([[name, inverse]]) } : { fault: `defines no ${name}` };
}

export function entryOf(outline: Outline, shape: Shape): Entry | Refusal {
  return isClass(shape) ? classEntry(outline, shape) : functionEntry(outline, shape);
}
