// Code in a problem file that is not TypeScript: LeetCode's starting code, or a worked solution.
import { findLanguage } from "../../../languages/names.ts";
import { LANGUAGE_NAMES, loadLanguage } from "../../../languages/registry.ts";
import type { Signature } from "../../../languages/signature.ts";
import { MAX_CODE_LENGTH } from "../../../languages/typescript/signature.ts";
import type { CodeBlock } from "./spoilers.ts";

/** Undefined for a block in none of the languages. */
export type ReadStarter = (block: CodeBlock) => { language: string; signatures: Signature[] } | undefined;

const OTHER_CODE = /class Solution\b|\bdef \w+\(|\bpublic[: ]/;
const UNTAGGED = /^(?:text)?$/i;

/** Loading a language takes time, so none is loaded for a text that has no such code. */
export async function starterReader(text: string): Promise<ReadStarter | undefined> {
  if (!OTHER_CODE.test(text)) return undefined;
  const languages = await Promise.all(LANGUAGE_NAMES.map(loadLanguage));
  return ({ language: tag, code }) => {
    if (code.length > MAX_CODE_LENGTH) return undefined;
    const read = languages
      .filter(({ name }) => UNTAGGED.test(tag) || name === findLanguage(tag))
      .map(({ name, readSignatures }) => ({ language: name, signatures: readSignatures?.(code) ?? [] }))
      .filter(({ signatures }) => signatures.length > 0);
    // Java and C++ can each half read the other.
    return read.find(({ language }) => (language === "cpp") === /\bpublic:/.test(code)) ?? read[0];
  };
}
