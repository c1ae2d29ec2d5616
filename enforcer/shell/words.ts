import { forEachChild, type SyntaxNode, type Word, type WordPart } from "unbash";
import type { Argument } from "./arguments.ts";

const PRINTS_A_NAME = /^\$\((pwd|git (merge-base|rev-parse)( --show-toplevel| --short| \w[\w./~^-]*)+)\)$/;

export function nodesOf(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  forEachChild(node, (child) => nodesOf(child, found));
  return found;
}

/** The values that a script gives each of its variables; undefined stands for one that cannot be known. */
export type Variables = Map<string, (Word | undefined)[]>;

export function variablesOf(nodes: SyntaxNode[]): Variables {
  const variables: Variables = new Map();
  const give = (name: string, values: (Word | undefined)[]): void => {
    variables.set(name, [...(variables.get(name) ?? []), ...values]);
  };
  for (const node of nodes) {
    if (node.type === "For") give(node.name.value, [...(node.wordlist ?? [undefined])]);
    if (node.type === "Assignment") give(node.name, [node.value.type === "Word" ? node.value : undefined]);
    if (node.type === "Command" && node.name?.value === "read") {
      for (const arg of node.args) give(arg.type === "Word" ? arg.value : arg.name, [undefined]);
    }
  }
  return variables;
}

function isFixed(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isFixed);
  // Escapes can spell anything, and a null byte cuts the word short.
  if (part.type === "AnsiCQuoted") return !/\\[^tnr]/.test(part.text);
  return part.type === "Literal" || part.type === "SingleQuoted";
}

function variableIn(part: WordPart): string | undefined {
  return /^\$\{?([a-z_]\w*)\}?$/i.exec(part.text)?.[1];
}

/** True for an expansion whose words are all paths or names, so that none begins with a dash. */
function givesOperands(part: WordPart, variables: Variables): boolean {
  if (part.type === "ProcessSubstitution" || PRINTS_A_NAME.test(part.text)) return true;
  const name = part.type === "SimpleExpansion" || part.type === "ParameterExpansion" ? variableIn(part) : undefined;
  const values = variables.get(name ?? "");
  if (!values) return name === "HOME" || name === "PWD";
  return values.every((word) => word && /^[\w./*][\w./*?-]*$/.test(word.value));
}

export function argumentOf(word: Word, variables: Variables): Argument {
  const parts = word.parts ?? [];
  if (parts.every(isFixed)) return { text: word.value, kind: word.text.startsWith("~") ? "operand" : "literal" };
  const isSafe = (part: WordPart): boolean => isFixed(part) || part.type === "Glob" || givesOperands(part, variables);
  const isSingle = (part: WordPart): boolean =>
    isFixed(part) || part.type === "ProcessSubstitution" || (part.type === "DoubleQuoted" && !part.text.includes("@"));
  const hasPlainStart = /^["']?[\w./~+]/.test(word.text);
  const inside = parts.flatMap((part): readonly WordPart[] => (part.type === "DoubleQuoted" ? part.parts : [part]));
  const isOperand = inside.every(isSafe) && !word.value.startsWith("-");
  if (parts.every(isSingle)) return { text: word.text, kind: hasPlainStart || isOperand ? "operand" : "word" };
  const hasPlainBraces = hasPlainStart && /^[\w./*{},-]+$/.test(word.text);
  return { text: word.text, kind: isOperand || hasPlainBraces ? "operands" : "unknown" };
}

/** Bash evaluates a variable's text in arithmetic, and runs any command that it finds in an array index there. */
export function isNumber(text: string, variables: Variables): boolean {
  const bare = text.replace(/^"(.*)"$/, "$1").trim();
  if (/^(-?\d+|\$[?#]|\$\{#\w+\}|\$\(wc -[lcw] *< *[\w./"$-]+\))$/.test(bare)) return true;
  const name = /^\$?\{?([a-z_]\w*)\}?$/i.exec(bare)?.[1];
  if (!name || name in process.env || /^(_|BASH.*|REPLY|OLDPWD|DIRSTACK)$/.test(name)) return false;
  return (variables.get(name) ?? []).every((word) => {
    const isArithmetic = word?.parts?.length === 1 && word.parts[0]?.type === "ArithmeticExpansion";
    return word && (isArithmetic || /^(-?\d+|\{\d+\.\.\d+\}|\$\(wc -[lcw] *< *[\w./"$-]+\))$/.test(word.text));
  });
}
