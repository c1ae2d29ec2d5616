import { child, descendants, type Parse, type SyntaxNode } from "../../enforcer/source/syntax-tree.ts";
import type { Declared } from "../common/spelling.ts";
import { GIVEN_CLASSES, inClass } from "./packaging.ts";

export interface Member extends Declared {
  node: SyntaxNode;
  modifiers: string[];
}

function typeOf(node: SyntaxNode): string {
  const type = (child(node, "type")?.text ?? "") + (child(node, "dimensions")?.text ?? "");
  return type.replace(/\s+/g, " ").replace(/ (?=[[\]<>])/g, "");
}

function parametersOf(member: SyntaxNode): Declared["params"] {
  const list = child(member, "parameters");
  // A list of one is read as that one.
  return (list?.type === "formal_parameters" ? list.children : list ? [list] : []).map((node) => {
    if (node.type !== "spread_parameter") return { name: child(node, "name")?.text ?? "", declared: typeOf(node) };
    const [type, , name] = node.children.slice(-3);
    return { name: name?.text ?? "", declared: `${type?.text}[]` };
  });
}

/** The methods and constructors of every class, in written order for each. */
export function membersOf(root: SyntaxNode): Member[] {
  return descendants(root).flatMap((declaration) => {
    if (declaration.type !== "class_declaration") return [];
    return (child(declaration, "body")?.children ?? [])
      .filter(({ type }) => type === "method_declaration" || type === "constructor_declaration")
      .map((node) => ({
        node,
        owner: child(declaration, "name")?.text,
        name: child(node, "name")?.text ?? "",
        params: parametersOf(node),
        returns: typeOf(node) || "void",
        modifiers: node.children.find(({ type }) => type === "modifiers")?.children.map(({ text }) => text) ?? [],
      }));
  });
}

/** What a solution offers to be called, with its public members first. */
export function declarationsOf(parse: Parse, source: string): Declared[] {
  const isOffered = ({ owner = "", name, returns, modifiers }: Member): boolean =>
    !modifiers.includes("private") && !GIVEN_CLASSES.includes(owner) && !(name === "main" && returns === "void");
  return membersOf(parse(inClass(parse, source)).root)
    .filter(isOffered)
    .sort((one, other) => Number(other.modifiers.includes("public")) - Number(one.modifiers.includes("public")))
    .map(({ owner, name, params, returns }) => ({ owner, name, params, returns }));
}
