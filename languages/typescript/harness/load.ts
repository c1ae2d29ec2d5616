import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { ORACLE_EXPORTS } from "../../harness-messages.ts";
import type { Shape } from "../../shape.ts";
import { innermost, isNode } from "../../value-type.ts";
import { HOLDER_CLASSES, heldFunction } from "./holders.ts";
import { priorityQueuesFor } from "./libraries.ts";
import { ListNode, nodeClass, TreeNode } from "./nodes.ts";
import { NestedInteger } from "./objects.ts";

/** Looks a name up among a source's exports and top-level declarations. */
export type Program = (name: string) => unknown;

const require = createRequire(import.meta.url);
const { transform }: typeof import("sucrase") = require("sucrase");

function nodeClasses(shape: Shape): Record<string, unknown> {
  const kinds = [...shape.params, shape.returns].map(innermost).filter(isNode);
  const Node = nodeClass(kinds[0]?.kind ?? "list");
  return { ListNode, TreeNode, Node, _Node: Node, NestedInteger };
}

/** Solution repositories keep their node classes in a shared file; any other local import cannot be followed. */
function importFor(shape: Shape, id: string): unknown {
  if (!id.startsWith(".")) return require(id);
  return new Proxy(nodeClasses(shape), {
    get(classes, name: string) {
      if (name in classes || name === "__esModule") return classes[name];
      throw new Error(`${name} is imported from ${id}, but the judge runs one file on its own`);
    },
  });
}

function translate(source: string): string {
  try {
    return transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true }).code;
  } catch (error) {
    if (Object(error).pos >= source.trimEnd().length)
      throw new SyntaxError("Unexpected end of file (a closing bracket may be missing)");
    throw error;
  }
}

export function compile(source: string): string {
  // Sucrase mistranslates `export const a = 1, b = 2`, and top-level names are found without being exported.
  const unexported = source.replace(/\bexport +(?=(?:const|let|var) )/g, "");
  const code = translate(unexported);
  // Pasted JavaScript may assign to undeclared names, which LeetCode allows.
  return /^\s*(export|import)\b/m.test(source) ? code : code.replace('"use strict";', "");
}

export function evaluate(code: string, shape: Shape): Program {
  const module: { exports: Record<string, unknown> } = { exports: {} };
  const scope = {
    ...nodeClasses(shape),
    ...priorityQueuesFor(code),
    module,
    exports: module.exports,
    require: importFor.bind(null, shape),
  };
  // The inner function lets the source declare its own ListNode, Queue and so on.
  const names = [shape.name, "decode", "deserialize", ...HOLDER_CLASSES, ...ORACLE_EXPORTS];
  const declared = names
    .filter((name) => /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name))
    .map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
  const body = `return (function () {${code}\n;return {${declared.join()}};})();`;
  const found = compileFunction(body, Object.keys(scope), { filename: "judged-file" })(...Object.values(scope));
  return (name) => {
    const own = module.exports[name] ?? (found[name] === Reflect.get(scope, name) ? undefined : found[name]);
    const holders = HOLDER_CLASSES.map((holder) => found[holder]);
    return (
      own ??
      heldFunction(holders, name) ??
      (name === shape.name ? (module.exports.default ?? module.exports) : undefined)
    );
  };
}

/** Compiling keeps a source's lines where they are. */
export function lineOf(error: unknown): string | undefined {
  return /\bjudged-file:(\d+):/.exec(String(Object(error).stack))?.[1];
}

export function exported(program: Program, name: string): (...args: unknown[]) => unknown {
  const value = program(name);
  if (typeof value !== "function") throw new Error(`the file defines no ${name}`);
  return value as (...args: unknown[]) => unknown;
}
