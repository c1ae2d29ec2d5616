import type { Signature } from "../signature.ts";
import type { Declared } from "./spelling.ts";

/**
 * A class with a constructor is offered as a class, and the methods of any other as functions.
 * `notation` turns a declared type into that of problem files, and gives `unknown` for one that it does not know.
 */
export function signaturesOf(declarations: Declared[], notation: (declared: string) => string): Signature[] {
  const callable = ({ name, params, returns }: Declared): Omit<Extract<Signature, { kind: "function" }>, "kind"> => ({
    name,
    params: params.map((param) => ({ name: param.name, type: notation(param.declared) })),
    returns: notation(returns),
  });
  const isConstructor = ({ name, owner }: Declared): boolean => name === owner;
  const classes = [...Map.groupBy(declarations, ({ owner }) => owner)].flatMap(([name, members]): Signature[] => {
    const made = members.find(isConstructor);
    if (name === undefined || (name === "Solution" && !made)) return [];
    const methods = members.filter((member) => !isConstructor(member)).map(callable);
    return methods.length > 0 ? [{ kind: "class", name, params: made ? callable(made).params : [], methods }] : [];
  });
  const functions = declarations
    .filter((one) => !isConstructor(one) && (one.owner === undefined || /^(Solution|Codec)$/.test(one.owner)))
    .map((one): Signature => ({ kind: "function", ...callable(one) }));
  return [...functions, ...classes];
}
