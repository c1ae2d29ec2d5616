// A JavaScript runner's configuration, read from its text. What only running it would tell is left out.
import { createRequire } from "node:module";
import type { Node, ObjectExpression } from "oxc-parser";
import { parse as parseYaml } from "yaml";
import { readData } from "./layout.ts";

/** One object literal, at any depth. */
export interface ConfigObject {
  /** The property or variable that holds it. */
  name: string | undefined;
  /** The strings that a property holds, alone or in an array. A regular expression gives its source. */
  strings(property: string): string[];
}

function nameOf(key: Node): string | undefined {
  return key.type === "Identifier" ? key.name : key.type === "Literal" ? String(key.value) : undefined;
}

function stringsOf(node: Node | null | undefined, variables: Map<string, Node>): string[] {
  switch (node?.type) {
    case "Literal":
      return "regex" in node ? [node.regex.pattern] : typeof node.value === "string" ? [node.value] : [];
    case "TemplateLiteral":
      return node.expressions.length > 0 ? [] : node.quasis.flatMap(({ value }) => value.cooked ?? []);
    case "ArrayExpression":
      return node.elements.flatMap((element) => stringsOf(element, variables));
    case "ConditionalExpression":
      return [node.consequent, node.alternate].flatMap((branch) => stringsOf(branch, variables));
    case "SpreadElement":
      return stringsOf(node.argument, variables);
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return stringsOf(node.expression, variables);
    case "Identifier":
      return stringsOf(variables.get(node.name), new Map([...variables].filter(([name]) => name !== node.name)));
    default:
      return [];
  }
}

function objectsInScript(text: string): ConfigObject[] {
  // A native module, which most projects never need.
  const { parseSync, Visitor }: typeof import("oxc-parser") = createRequire(import.meta.url)("oxc-parser");
  const objects: ObjectExpression[] = [];
  const names = new Map<Node, string | undefined>();
  const variables = new Map<string, Node>();
  new Visitor({
    ObjectExpression: (node) => void objects.push(node),
    Property: ({ key, value }) => void names.set(value, nameOf(key)),
    VariableDeclarator({ id, init }) {
      if (id.type !== "Identifier" || !init) return;
      names.set(init, id.name);
      variables.set(id.name, init);
    },
  }).visit(parseSync("config.ts", text).program);
  return objects.map((object) => ({
    name: names.get(object),
    strings: (wanted) =>
      object.properties.flatMap((property) =>
        property.type === "Property" && nameOf(property.key) === wanted ? stringsOf(property.value, variables) : [],
      ),
  }));
}

export function objectsInValue(value: unknown): ConfigObject[] {
  return value ? objectsInScript(`(${JSON.stringify(value)})`) : [];
}

export function objectsInFile(folder: string, name: string): ConfigObject[] {
  const read = (text: string): ConfigObject[] =>
    /\.ya?ml$/.test(name)
      ? objectsInValue(parseYaml(text))
      : objectsInScript(/\.jsonc?$/.test(name) ? `(${text}\n)` : text);
  return readData(folder, name, read) ?? [];
}
