// A stub and the judge know only plain types, so a signature's aliases are spelled out.
import type { Node } from "oxc-parser";
import { parseType } from "../value-type.ts";
import { nodesIn } from "./syntax.ts";

interface Alias {
  /** The code in which `type` has its positions. */
  text: string;
  type: Node;
  parameters: string[];
}

export type Aliases = Map<string, Alias>;

export interface Source {
  text: string;
  aliases: Aliases;
}

/** Aliases that use each other twice double at every step. */
const MAX_TYPE_LENGTH = 1000;

/** The type aliases, and the interfaces of plain data. A name that the judge knows, such as `ListNode`, is kept. */
export function aliasesIn(body: Node[], text: string): Aliases {
  const aliases: Aliases = new Map();
  for (const statement of body) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    const isData =
      node?.type === "TSInterfaceDeclaration" &&
      node.extends.length === 0 &&
      node.body.body.every(({ type }) => type === "TSPropertySignature");
    if (!(isData || node?.type === "TSTypeAliasDeclaration")) continue;
    if (parseType(node.id.name, "graph").kind !== "unsupported") continue;
    const type = node.type === "TSInterfaceDeclaration" ? node.body : node.typeAnnotation;
    const parameters = node.typeParameters?.params.map(({ name }) => name.name) ?? [];
    const isRecursive = [...nodesIn(type)].some((inner) => nameOf(inner) === node.id.name);
    if (!(isData && isRecursive)) aliases.set(node.id.name, { text, type, parameters });
  }
  return aliases;
}

function nameOf(node: Node): string | undefined {
  return node.type === "TSTypeReference" && node.typeName.type === "Identifier" ? node.typeName.name : undefined;
}

/** The type on one line, without comments or aliases. Undefined if it has no end, as a recursive one has not. */
export function spelledOut(type: Node, { text, aliases }: Source): string | undefined {
  function spell(root: Node, code: string, bound: Map<string, string>, inside: string[]): string | undefined {
    let [spelled, position] = ["", root.start];
    const nodes = [...nodesIn(root)].sort((one, other) => one.start - other.start);
    const elements = new Set(nodes.flatMap((node): Node[] => (node.type === "TSArrayType" ? [node.elementType] : [])));
    for (const node of nodes) {
      const name = nameOf(node) ?? "";
      if (node.start < position || !(bound.has(name) || aliases.has(name))) continue;
      const meaning = bound.get(name) ?? expand(node, code, bound, inside);
      if (meaning === undefined || spelled.length > MAX_TYPE_LENGTH) return undefined;
      const needsGroup = elements.has(node) && /[|&]|=>|^readonly /.test(meaning) && !/^\(.*\)(\[\])+$/.test(meaning);
      spelled += code.slice(position, node.start) + (needsGroup ? `(${meaning})` : meaning);
      position = node.end;
    }
    return oneLine(spelled + code.slice(position, root.end));
  }

  function expand(reference: Node, code: string, bound: Map<string, string>, inside: string[]): string | undefined {
    const name = nameOf(reference) ?? "";
    const alias = aliases.get(name);
    if (!alias || inside.includes(name) || reference.type !== "TSTypeReference") return undefined;
    const given = reference.typeArguments?.params.map((one) => spell(one, code, bound, inside)) ?? [];
    if (given.length < alias.parameters.length || given.includes(undefined)) return undefined;
    const own = new Map(alias.parameters.map((parameter, index) => [parameter, given[index] ?? ""]));
    return spell(alias.type, alias.text, own, [...inside, name]);
  }

  return spell(type, text, new Map(), []);
}

function oneLine(type: string): string {
  return (
    type
      .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "")
      // A line break alone may separate an object's fields.
      .replace(/(?<=[\w\]}>)"']) *\n(?=\s*(?:readonly )?\w+\??:)/g, ";\n")
      .replace(/\s+/g, " ")
      .replace(/^\| /, "")
  );
}
