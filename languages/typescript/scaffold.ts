import { render } from "../../templates/render.ts";
import type { Signature, Specification } from "../signature.ts";
import { assertPlainSignature } from "./signature.ts";

/** The comment that stands in a suite until its first test. */
export const PLACEHOLDER = / *\/\/ Tests will be added.*\r?\n/;
const PRETTIER_WIDTH = 80;
const DEFAULTS = new Map<string | undefined, string>([
  ["number", "0"],
  ["boolean", "false"],
  ["null", "null"],
]);

export function stubOf(problem: Specification): string {
  const { signature, inverse } = problem;
  assertPlainSignature(signature);
  const types = render("stub-nodes", { ...nodeTypesOf(signature), ...declaredTypesOf(problem) });
  if (signature.kind === "function") {
    const stubs = [signature, ...(inverse ? [inverse] : [])].map((callable) => {
      assertPlainSignature({ ...callable, kind: "function" });
      const head = headOf(`export function ${callable.name}`, callable.params, `: ${callable.returns}`, "");
      return render("stub-function", { head });
    });
    return types + stubs.join("\n");
  }
  const heads = [
    headOf("constructor", signature.params, "", "  "),
    ...signature.methods.map(({ name, params, returns }) => headOf(name, params, `: ${returns}`, "  ")),
  ];
  return types + render("stub-class", { name: signature.name, heads });
}

/** A type with fields becomes a class that tests can build; one with methods is an interface for them to fake. */
function declaredTypesOf({ declarations: { types, globals } = { types: [], globals: [] } }: Specification): object {
  for (const { name, fields, methods } of types) assertPlainSignature({ kind: "class", name, params: fields, methods });
  for (const global of globals) assertPlainSignature({ ...global, kind: "function" });
  const typed = ({ name, params, returns }: (typeof globals)[number]): string =>
    `${name}(${params.map((param) => `${param.name}: ${param.type}`).join(", ")}): ${returns}`;
  const withDefault = ({ name, type }: Signature["params"][number]): Signature["params"][number] => {
    const initial = type.endsWith("[]") ? "[]" : DEFAULTS.get(type.split("|").at(-1)?.trim());
    return { name, type: initial ? `${type} = ${initial}` : type };
  };
  const classes = types.filter(({ fields }) => fields.length > 0);
  return {
    classes: classes.map((type) => ({ ...type, head: headOf("constructor", type.fields.map(withDefault), "", "  ") })),
    interfaces: types
      .filter((type) => !classes.includes(type))
      .map(({ name, methods }) => ({ name, members: methods.map(typed) })),
    globals: globals.map(typed),
  };
}

export function suiteOf({ signature, inverse, declarations, slug, title }: Specification): string {
  const nodes = nodeTypesOf(signature);
  const names = [
    signature.name,
    inverse?.name,
    nodes.list && "ListNode",
    nodes.tree && "TreeNode",
    nodes.nested && "NestedInteger",
    ...(declarations?.types.map(({ name, fields }) => fields.length > 0 && name) ?? []),
  ].filter(Boolean);
  const oneLine = `import { ${names.join(", ")} } from './${slug}';`;
  const wrapped = `import {\n${names.map((name) => `  ${name},\n`).join("")}} from './${slug}';`;
  const imports = names.length === 1 || oneLine.length <= PRETTIER_WIDTH ? oneLine : wrapped;
  return render("suite", { ...nodes, imports, title: stringLiteral(title) });
}

function nodeTypesOf(signature: Signature): { list: boolean; tree: boolean; nested: boolean } {
  const text = JSON.stringify(signature);
  return { list: /\bListNode\b/.test(text), tree: /\bTreeNode\b/.test(text), nested: /\bNestedInteger\b/.test(text) };
}

function headOf(start: string, params: Signature["params"], end: string, indent: string): string {
  const typed = params.map(({ name, type }) => `${name}: ${type}`);
  const oneLine = `${indent}${start}(${typed.join(", ")})${end} {`;
  if (oneLine.length <= PRETTIER_WIDTH || typed.length === 0) return oneLine;
  return [`${indent}${start}(`, ...typed.map((param) => `${indent}  ${param},`), `${indent})${end} {`].join("\n");
}

/** Single quotes, unless double quotes need fewer escapes, as Prettier has it. */
function stringLiteral(text: string): string {
  const doubleQuoted = JSON.stringify(text);
  if (text.split("'").length > text.split('"').length) return doubleQuoted;
  const escaped = doubleQuoted.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'");
  return `'${escaped}'`;
}
