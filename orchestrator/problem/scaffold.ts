import { render } from "../../templates/render.ts";
import { layoutOf } from "./layout.ts";
import { type Problem, problemSchema, type Signature } from "./problem.ts";
import { readmeOf } from "./readme.ts";
import { assertPlainSignature } from "./signature.ts";

const PRETTIER_WIDTH = 80;

/** A problem's README, stub and empty suite, by path relative to the workspace. */
export function scaffoldFiles(problem: Problem): Record<string, string> {
  // The schema is what keeps the slug, and so each path, inside the workspace.
  const layout = layoutOf(problemSchema.parse(problem));
  return {
    [layout.readme]: readmeOf(problem),
    [layout.implementation]: stubOf(problem),
    [layout.test]: suiteOf(problem),
  };
}

export function stubOf({ signature }: Problem): string {
  assertPlainSignature(signature);
  const nodes = nodeTypesOf(signature);
  if (signature.kind === "function") {
    const head = headOf(`export function ${signature.name}`, signature.params, `: ${signature.returns}`, "");
    return render("stub-nodes", nodes) + render("stub-function", { head });
  }
  const heads = [
    headOf("constructor", signature.params, "", "  "),
    ...signature.methods.map(({ name, params, returns }) => headOf(name, params, `: ${returns}`, "  ")),
  ];
  return render("stub-nodes", nodes) + render("stub-class", { name: signature.name, heads });
}

function suiteOf({ signature, slug, title }: Problem): string {
  const nodes = nodeTypesOf(signature);
  const names = [signature.name, ...(nodes.list ? ["ListNode"] : []), ...(nodes.tree ? ["TreeNode"] : [])];
  const oneLine = `import { ${names.join(", ")} } from './${slug}';`;
  const wrapped = `import {\n${names.map((name) => `  ${name},\n`).join("")}} from './${slug}';`;
  const imports = names.length === 1 || oneLine.length <= PRETTIER_WIDTH ? oneLine : wrapped;
  return render("suite", { ...nodes, imports, title: stringLiteral(title) });
}

function nodeTypesOf(signature: Signature): { list: boolean; tree: boolean } {
  const text = JSON.stringify(signature);
  return { list: /\bListNode\b/.test(text), tree: /\bTreeNode\b/.test(text) };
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
