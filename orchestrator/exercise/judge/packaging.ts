import { FENCED } from "../problem/tags.ts";

/** A fence below one of these is part of a program: it stands in a comment or a string. */
const PROGRAM_TEXT = /\/\*|"""|'''|[{;] *$|[=(] *`[^`\n]*$/m;
const NOT_CODE = /^(?:text|txt|json|sh|bash|console|output)$/i;

/** A solution without its shebang, or the Markdown around it. The code stays on its lines, for error messages. */
export function bareCode(written: string): string {
  const text = written.replace(/^\uFEFF/, "");
  const blocks = [...text.matchAll(FENCED)];
  const [longest] = blocks
    .filter(({ groups }) => blocks.length === 1 || !NOT_CODE.test(groups?.language ?? ""))
    .sort((one, other) => other[0].length - one[0].length);
  if (!longest || PROGRAM_TEXT.test(text.slice(0, blocks[0]?.index))) return withoutShebang(text);
  const linesAbove = text.slice(0, longest.index).split("\n").length;
  return "\n".repeat(linesAbove) + withoutShebang(longest.groups?.code ?? "");
}

function withoutShebang(code: string): string {
  return code.replace(/^(\s*)#!.*/, "$1");
}
