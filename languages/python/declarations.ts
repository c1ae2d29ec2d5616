// What a solution declares, and its types in the notation of problem files.
import { definitionIn } from "../../enforcer/source/dialects.ts";
import { child, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import { signaturesOf } from "../common/signatures.ts";
import type { Declared } from "../common/spelling.ts";
import type { Signature } from "../signature.ts";

const SCALARS = new Map([
  ["int", "number"],
  ["float", "number"],
  ["str", "string"],
  ["bool", "boolean"],
  ["None", "void"],
]);
/** A solution's own copy of one is not what it offers. */
const PROVIDED = /^(ListNode|TreeNode|Node|NestedInteger|Employee|Iterator|MountainArray)$/;

function declared(definition: SyntaxNode, owner?: string): Declared {
  const own = child(definition, "name")?.text ?? "";
  // Older starting code has its types in the docstring.
  const docstring = child(definition, "body")?.children[0]?.text ?? "";
  const documented = new Map(
    [...docstring.matchAll(/^\s*:(?:type (\w+)|rtype): *(.+)$/gm)].map(([, name = "", type = ""]) => [
      name,
      type.trim(),
    ]),
  );
  const params = (child(definition, "parameters")?.children ?? []).flatMap((param) => {
    const name = /^[\p{ID_Start}_]\p{ID_Continue}*/u.exec(param.text)?.[0];
    // One with a default is the solution's own, as for a recursion.
    if (!name || name === "self" || name === "cls" || child(param, "value")) return [];
    return { name, declared: child(param, "type")?.text ?? documented.get(name) ?? "" };
  });
  const returns = child(definition, "return_type")?.text ?? documented.get("") ?? "";
  return { owner, name: owner && own === "__init__" ? owner : own, params, returns };
}

export function declarationsIn(scope: SyntaxNode | undefined, owner?: string): Declared[] {
  return (scope?.children ?? []).map(definitionIn).flatMap((node) => {
    if (node.type === "function_definition") return declared(node, owner);
    const isClass = node.type === "class_definition" && owner === undefined;
    return isClass ? declarationsIn(child(node, "body"), child(node, "name")?.text) : [];
  });
}

function notation(annotation: string): string {
  const text = annotation
    .replace(/["'\s]|\btyping\./g, "")
    .replace(/^(?:Optional\[(.+)\]|(.+)\|None|None\|(.+))$/, "$1$2$3");
  const item = /^(?:[Ll]ist|Sequence)\[(.+)\]$/.exec(text)?.[1] ?? /^\[(.+)\]$/.exec(text)?.[1];
  if (item) return notation(item).includes("|") ? `Array<${notation(item)}>` : `${notation(item)}[]`;
  if (text.endsWith("Node") && PROVIDED.test(text)) return `${text === "Node" ? "_Node" : text} | null`;
  return SCALARS.get(text) ?? (PROVIDED.test(text) ? text : "unknown");
}

export function signaturesIn(root: SyntaxNode): Signature[] {
  const offered = declarationsIn(root).filter(
    ({ name, owner = "" }) => !/^_|^main$/.test(name) && !PROVIDED.test(owner),
  );
  return signaturesOf(offered, notation);
}
