// A package's script as its steps, for telling its test runner from its checkers.
import { parse, type SyntaxNode } from "unbash";
import { nodesOf } from "./words.ts";

export interface Step {
  text: string;
  /** The program and its arguments. Empty for anything but one plain command. */
  words: string[];
}

/** Patterns for the programs that only check, and for those that also build unless told not to. */
export const LINTERS =
  "xo|eslint|oxlint|tslint|jshint|standard|semistandard|ts-standard|biome|prettier|stylelint|markdownlint(?:-cli2)?|cspell|knip|publint|attw|tsd|tstyche|svelte-check";
export const COMPILERS = "tsc|tsgo|vue-tsc";

/** The words of each command in a shell script, however the commands are joined. */
export function commandsIn(script: string): string[][] {
  return nodesOf(parse(script)).flatMap((node) =>
    node.type === "Command" && node.name
      ? [[node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text))]
      : [],
  );
}

function split(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "Statement") return split(node.command);
  const isChain = node.type === "Script" || (node.type === "AndOr" && !node.operators.includes("||"));
  return isChain ? node.commands.flatMap(split) : [node];
}

/** The steps that can run apart. A script that sets something up for its later steps stays whole. */
export function stepsIn(script: string): Step[] {
  const nodes = split(parse(script));
  const setsUp = (node: SyntaxNode): boolean =>
    node.type === "Command" && /^(cd|pushd|export|source|\.|set|)$/.test(node.name?.value ?? "");
  if (nodes.some(setsUp)) return [{ text: script, words: [] }];
  return nodes.map(({ type, pos, end }) => {
    const text = script.slice(pos, end);
    return { text, words: type === "Command" ? (commandsIn(text)[0] ?? []) : [] };
  });
}
