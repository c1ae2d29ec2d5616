// What the mutants of every language have in common.
import type { Mutant } from "../language.ts";

export interface Edit {
  start: number;
  end: number;
  text: string;
}

// biome-ignore format: one family to a row
export const OPERATORS: Record<string, string[]> = {
  "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"],
  "===": ["!=="], "!==": ["==="], "==": ["!="], "!=": ["=="], "&&": ["||"], "||": ["&&"],
  and: ["or"], or: ["and"], is: ["is not"], "is not": ["is"], in: ["not in"], "not in": ["in"],
  "+": ["-"], "-": ["+"], "*": ["+"], "/": ["*"], "//": ["*"], "%": ["*"], "**": ["*"],
  "+=": ["-=", "="], "-=": ["+="], "*=": ["+="], "/=": ["*="], "//=": ["*="], "%=": ["*="], "++": ["--"], "--": ["++"],
  "<<": [">>"], ">>": ["<<"], ">>>": ["<<"], "&": ["|"], "|": ["&"], "^": ["|"], "|=": ["&="], "&=": ["|="], "^=": ["|="],
};

function quoted(text: string): string {
  const plain = text.replace(/\s+/g, " ");
  return `\`${plain.length > 30 ? `${plain.slice(0, 29)}…` : plain}\``;
}

/** One mutant for each edit that gives a text of its own. */
export function mutantsBy(edits: Edit[], source: string): Mutant[] {
  const all = edits.map(({ start, end, text }) => {
    const before = quoted(source.slice(start, end));
    const after = quoted(text.trim().replace(/^\((.*)\)$/s, "$1"));
    return {
      source: source.slice(0, start) + text + source.slice(end),
      line: source.slice(0, start).split("\n").length,
      change: /^(;|pass)?$/.test(text) ? `${before} removed` : `${before} to ${after}`,
    };
  });
  const distinct = new Map(all.map((mutant) => [mutant.source, mutant]));
  distinct.delete(source);
  return [...distinct.values()];
}
