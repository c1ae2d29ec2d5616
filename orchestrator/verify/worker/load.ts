import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { createJiti } from "jiti";
import type { Shape } from "../shape.ts";
import { innermost, isNode } from "../value-type.ts";
import { ListNode, nodeClass, TreeNode } from "./nodes.ts";

/** Looks a name up among a source's exports and top-level declarations. */
export type Program = (name: string) => unknown;

const require = createRequire(import.meta.url);
const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false });

const LIBRARY_GLOBALS: Record<string, string[]> = {
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/heap": ["Heap", "MinHeap", "MaxHeap"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
  "@datastructures-js/stack": ["Stack"],
};

function nodeClasses(shape: Shape): Record<string, unknown> {
  const kinds = [...shape.params, shape.returns].map(innermost).filter(isNode);
  const Node = nodeClass(kinds[0]?.kind ?? "list");
  return { ListNode, TreeNode, Node, _Node: Node };
}

/** What LeetCode's runtime provides. A library is loaded only when the source names it. */
function runtimeFor(source: string, shape: Shape): Record<string, unknown> {
  const runtime = nodeClasses(shape);
  for (const [library, names] of Object.entries(LIBRARY_GLOBALS)) {
    for (const name of names) if (source.includes(name)) runtime[name] = require(library)[name];
  }
  if (/\b_[.(]/.test(source)) runtime._ = require("lodash");
  return runtime;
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

export function compile(source: string): string {
  const code = jiti.transform({ source, filename: "source.ts", ts: true });
  const failure = /^exports\.__JITI_ERROR__ = (.*)/s.exec(code)?.[1];
  if (failure) {
    const { message, line } = JSON.parse(failure);
    throw new SyntaxError(`${String(message).trim().split("\n")[0]} (line ${line})`);
  }
  // Pasted JavaScript may assign to undeclared names, which LeetCode allows.
  return /^\s*(export|import)\b/m.test(source) ? code : code.replace('"use strict";', "");
}

export function evaluate(code: string, shape: Shape): Program {
  const module: { exports: Record<string, unknown> } = { exports: {} };
  const scope = { ...runtimeFor(code, shape), module, exports: module.exports, require: importFor.bind(null, shape) };
  // The inner function lets the source declare its own ListNode, Queue and so on.
  const names = [shape.name, "decode", "deserialize", "solve", "sample", "largest", "accepts"];
  const declared = names
    .filter((name) => /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name))
    .map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
  const body = `return (function () {${code}\n;return {${declared.join()}};})();`;
  const found = compileFunction(body, Object.keys(scope))(...Object.values(scope));
  return (name) => {
    const own = module.exports[name] ?? (found[name] === Reflect.get(scope, name) ? undefined : found[name]);
    return own ?? (name === shape.name ? (module.exports.default ?? module.exports) : undefined);
  };
}

export function exported(program: Program, name: string): (...args: unknown[]) => unknown {
  const value = program(name);
  if (typeof value !== "function") throw new Error(`the file defines no ${name}`);
  return value as (...args: unknown[]) => unknown;
}
