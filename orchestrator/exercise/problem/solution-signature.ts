// A statement from LeetCode has no signature, so a solution that is checked against one supplies its own.
import type { Signature } from "../../../languages/signature.ts";
import { declarationsIn } from "../../../languages/typescript/declarations.ts";
import { UNTYPED } from "../../../languages/typescript/signature.ts";
import { innermost, parseType } from "../../../languages/value-type.ts";
import type { WrittenExample } from "./examples.ts";
import { fits } from "./infer.ts";

/** A solution has helpers too. Its entry point is named as the title suggests, or takes the examples' inputs. */
function entryPoint(offered: Signature[], inferred: Signature, examples: WrittenExample[]): Signature | undefined {
  const names = examples[0]?.names ?? [];
  const ofKind = offered.filter(({ kind }) => kind === inferred.kind);
  const fitting = ofKind.filter((one) => examples.every((example) => fits(one, example)));
  const hasNames = ({ params }: Signature): boolean =>
    names.length > 0 && names.every((name) => params.some((param) => param.name === name));
  const named = ofKind.find(({ name }) => name === inferred.name);
  return named ?? fitting.find(hasNames) ?? fitting[0] ?? ofKind.find(hasNames) ?? ofKind[0] ?? offered[0];
}

/** `offered` are the solution's functions and classes, and `inferred` is what the statement alone suggests. */
export function signatureFrom(
  solution: string,
  offered: Signature[],
  inferred: Signature,
  examples: WrittenExample[],
): Signature | undefined {
  const entry = entryPoint(offered, inferred, examples);
  if (!entry) return undefined;
  const declared = declarationsIn(solution, entry)?.types.map(({ name }) => name) ?? [];
  // An alias says nothing to the judge, so the examples give that type.
  function known(type: string): string {
    if (type === "unknown") return UNTYPED;
    const inner = innermost(parseType(type, "graph"));
    return inner.kind !== "unsupported" || declared.includes(inner.text) || type.includes("=>") ? type : UNTYPED;
  }
  // Parameters that no example fills are the solution's own, with default values.
  const params = entry.params.slice(0, inferred.params.length).map(({ name, type }) => ({ name, type: known(type) }));
  if (entry.kind === "function") return { ...entry, params, returns: known(entry.returns) };
  // A method that no example calls, and that handles the solution's own nodes, is one of its helpers.
  const called = inferred.kind === "class" ? inferred.methods.map(({ name }) => name) : [];
  const methods = entry.methods.filter(
    (method) => called.includes(method.name) || !/\b_?Node\b/.test(JSON.stringify(method)),
  );
  return { ...entry, params, methods };
}
