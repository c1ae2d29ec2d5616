import { createHash } from "node:crypto";

const MAX_SLUG_LENGTH = 80;
const OTHER_SCRIPT = /(?![\p{Script=Latin}\p{Script=Common}])\p{L}/u;

/** Punctuation is dropped and not replaced, as in LeetCode's slugs: `Pow(x, n)` gives `powx-n`. */
export function slugOf(title: string): string {
  const slug = latinWordsOf(title).join("-").slice(0, MAX_SLUG_LENGTH).replace(/-$/, "");
  if (slug && !OTHER_SCRIPT.test(title.normalize("NFKD"))) return slug;
  // Titles that differ only in the letters which are dropped must not share one folder.
  return `${slug || "problem"}-${createHash("sha256").update(title).digest("hex").slice(0, 6)}`;
}

export function latinWordsOf(title: string): string[] {
  const plain = title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9\s_–—-]/g, "");
  return plain.match(/[a-z0-9]+/g) ?? [];
}
