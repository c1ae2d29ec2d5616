import { extname } from "node:path";
import { findLanguage } from "../../../languages/names.ts";
import { DEFAULT_LANGUAGE, type LanguageName, languageOfFile } from "../../../languages/registry.ts";
import { FENCED } from "../problem/tags.ts";

/** A fence below one of these is part of a program: it stands in a comment or a string. */
const PROGRAM_TEXT = /\/\*|"""|'''|[{;] *$|[=(] *`[^`\n]*$/m;
const NOT_CODE = /^(?:text|txt|json|sh|bash|console|output)$/i;
const SCRIPT = /\.[cm]?[jt]sx?$/i;
const UNSUPPORTED = /^(?:c|cs|csharp|dart|erl|exs?|go|golang|kt|kotlin|php|rb|ruby|rkt|rs|rust|scala|sql|swift)$/i;

/** The block that holds the solution, if the text is Markdown. */
function solutionBlock(text: string): RegExpExecArray | undefined {
  const blocks = [...text.matchAll(FENCED)];
  if (PROGRAM_TEXT.test(text.slice(0, blocks[0]?.index))) return undefined;
  return blocks
    .filter(({ groups }) => blocks.length === 1 || !NOT_CODE.test(groups?.language ?? ""))
    .sort((one, other) => other[0].length - one[0].length)[0];
}

/** A solution without its shebang, or the Markdown around it. The code stays on its lines, for error messages. */
export function bareCode(written: string): string {
  const text = written.replace(/^\uFEFF/, "");
  const block = solutionBlock(text);
  if (!block) return withoutShebang(text);
  return "\n".repeat(text.slice(0, block.index).split("\n").length) + withoutShebang(block.groups?.code ?? "");
}

/** By the file's extension, or else its fence or shebang. `unsupported` names a language that the judge cannot run. */
export function languageOfSolution(file: string, written: string): { language: LanguageName; unsupported?: string } {
  const language = languageOfFile(file);
  if (language !== DEFAULT_LANGUAGE || SCRIPT.test(file)) return { language };
  const text = written.replace(/^\uFEFF/, "");
  const tag = solutionBlock(text)?.groups?.language || (/^#!.*\b(python)/.exec(text)?.[1] ?? "");
  const unsupported = [extname(file).slice(1), tag].find((word) => UNSUPPORTED.test(word));
  return { language: findLanguage(tag) ?? language, unsupported };
}

function withoutShebang(code: string): string {
  return code.replace(/^(\s*)#!.*/, "$1");
}
