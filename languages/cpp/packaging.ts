// Makes a solution as people keep it into one that compiles beside the worker. Its lines keep their numbers.
import { child, type Parse } from "../../enforcer/source/syntax-tree.ts";
import type { Shape } from "../shape.ts";
import type { Compiler } from "./compiler.ts";
import { edited, type Outline, outlineOf, removal } from "./outline.ts";
import { withoutExplicitThis } from "./porting.ts";
import { providedFor } from "./types.ts";

export interface Unpacked {
  source: string;
  outline: Outline;
  /** The lines that give it LeetCode's names. */
  provided: string[];
  /** Its author's own headers, which are not here. They seldom hold more than LeetCode provides. */
  leftOut: string[];
}

/** A solution keeps its own copy of these, which may have more members. Other copies are stand-ins for a local run. */
const NODES = ["ListNode", "TreeNode", "Node"];

export function unpack(parse: Parse, given: string, shape: Shape, compiler: Compiler): Unpacked {
  const plain = given.replace(/^\uFEFF?(#!.*)?/, "");
  const whole = compiler.hasExplicitThis ? plain : withoutExplicitThis(parse, plain);
  const { classes, functions, statements } = outlineOf(parse, whole);
  const names = new Map([
    ["ListNode", "leetcode::ListNode"],
    ["TreeNode", "leetcode::TreeNode"],
    ...providedFor(shape),
  ]);
  for (const { name, scope, isDefined } of classes) if (isDefined && !scope && NODES.includes(name)) names.delete(name);
  const isReplaced = ({ name, scope }: { name: string; scope: string }): boolean => !scope && names.has(name);
  const includes = statements.filter((node) => node.type === "preproc_include" && node.text.includes('"'));
  const own = includes.filter(({ text }) => !/"(bits|ext)\/|"\w+"/.test(text));
  const prototypes = statements.filter(
    (node) => node.type === "declaration" && names.has(child(child(node, "declarator"), "declarator")?.text ?? ""),
  );
  const unwanted = [
    ...classes.filter(isReplaced),
    ...functions.filter((one) => !one.owner && (one.name === "main" || isReplaced(one))),
  ].map(({ node }) => node);
  const source = edited(whole, [...unwanted, ...own, ...prototypes].map(removal));
  return {
    source,
    outline: outlineOf(parse, source),
    provided: [...names.values()].map((name) => `using ${name};`),
    leftOut: own.map((node) => child(node, "path")?.text ?? ""),
  };
}
