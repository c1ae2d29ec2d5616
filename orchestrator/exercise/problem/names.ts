import { createHash } from "node:crypto";

const MAX_SLUG_LENGTH = 80;

const RESERVED_WORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield Error`.split(/\s+/),
);

/** What a starting suite or stub declares beside the solution. */
const SCAFFOLD_NAMES = new Set("describe it expect ListNode TreeNode toList fromList toTree fromTree".split(" "));

/** Punctuation is dropped and not replaced, as in LeetCode's slugs: `Pow(x, n)` gives `powx-n`. */
export function slugOf(title: string): string {
  const slug = wordsOf(title).join("-").slice(0, MAX_SLUG_LENGTH).replace(/-$/, "");
  // Titles with no Latin letter must not all share one folder.
  return slug || `problem-${createHash("sha256").update(title).digest("hex").slice(0, 6)}`;
}

export function functionNameOf(title: string): string {
  const capitalized = wordsOf(title)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("");
  const name = capitalized.charAt(0).toLowerCase() + capitalized.slice(1);
  return isExportName(name) ? name : `solve${capitalized}`;
}

export function isMemberName(name: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name);
}

export function isVariableName(name: string): boolean {
  return isMemberName(name) && !RESERVED_WORDS.has(name);
}

export function isExportName(name: string): boolean {
  return isVariableName(name) && !SCAFFOLD_NAMES.has(name);
}

function wordsOf(title: string): string[] {
  const plain = title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9\s_–—-]/g, "");
  return plain.match(/[a-z0-9]+/g) ?? [];
}
