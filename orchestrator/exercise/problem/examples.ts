import { UserError } from "../../../enforcer/errors.ts";
import type { Example } from "./problem.ts";
import { codeRefusal } from "./unsupported.ts";
import { readValue } from "./values.ts";

/** An example with the name that the statement gives each argument, or "" where it gives none. */
export type WrittenExample = Example & { names: string[] };

const MAX_ARGUMENTS = 32;
const FORM = 'Write each example as `Input: nums = [1,2], word = "ab"` and then `Output: 3`, with JSON values.';
const EXAMPLE_HEADING = /^[ \t>#*_-]{0,12}(?:examples?|samples?)(?: #?[01])?[*_ ]{0,4}(?::|$)/im;
const NUMBERED_HEADING = /(?<=^[ \t#*_-]{0,12}example )\d+(?=[*_ ]{0,4}(?::|$))/gim;
// A label opens its line, or follows "Example 1:". Without a colon it must be alone on the line.
const LABEL =
  /^[ \t>#*_`+-]{0,24}(?:\d+\. [*_]{0,2})?(?:example(?: \d+)?[*_:. ]{1,8})?(?:sample |example |expected )?(input|output)(?: \d+)?[*_ ]{0,4}(?:[:：][*_]{0,2}|$|(?=\[))/gim;
const OUTPUT_ON_INPUT_LINE = /^(?:(?:->|=>|→) *)?[*_]{0,2}output[*_]{0,2}:[*_]{0,2}/i;
const DECORATION = /^(?:(?:```|~~~)[\w-]*(?=\n)|<br ?\/?>|\\\n|[-*+] |[\s`*>])*/;
const ARGUMENT_NAME = /^([\p{L}_$][\p{L}\d_$\\]*)[`*]* *[=:]/u;
// What may follow an output on its line. Anything else, such as "3 or 4" or "1,000", would change its meaning.
const AFTER_OUTPUT = /^[ \t`*_.;\\]*(?:$|\n|<br|\(|\/\/|explanation|, *[a-z]\w* *=)/i;
const CODE_VALUE =
  /^(?:[\w$]+ *= *)?[[{("\w\s,:]{0,80}?(?:\bfunction\b[\w *]*\(|\basync\b|\bnew [A-Z]\w*\(|\blambda\b.*:|(?:\([\w\s,.]*\)|\b[a-z]\w*) *=>)/;
/** What may stand on the line after an output: a fence, a heading, a comment or a label. */
const REMARK =
  /^(?:```|~~~|[#(<!]|\/\/|-{3})|^\W*(?:expla\w+|note|example|constraint|follow|because)|^\W*\w[\w ]{0,20}[*_]*:/i;
/** A count and the array that it counts, as in `2, nums = [1,2,_]`. Both are the answer, so the text is kept whole. */
export const COUNTED_ARRAY = /^(?:return )?\d+, *(?:\w+ *=|and the first [^[\n]*) *\[.*\]/i;

/** With `allowsProse`, an output in words, such as "no cycle", is kept as text for the judge to read. */
export function readExamples(statement: string, name: string, allowsProse = false): WrittenExample[] {
  // Above the first example, "Input:" and "Output:" describe the format.
  const text = statement.slice(Math.max(0, statement.search(EXAMPLE_HEADING))).replace(/^(?: {0,3}> ?)+/gm, "");
  const sections = labelledSections(text);
  const examples: WrittenExample[] = [];
  const unreadable = (fault: string): UserError =>
    new UserError(`${name}: example ${examples.length + 1} ${fault}.`, FORM);

  for (let section = sections.shift(); section; section = sections.shift()) {
    // An explanation may have a line of its own that starts with "Input" or "Output".
    const isAlone = section.label === "output" || (sections[0]?.label !== "output" && !/=|^\W*\[/.test(section.text));
    if (isAlone && allowsProse && examples.length > 0) continue;
    if (section.label === "output") throw unreadable("has an Output but no Input");
    const { args, names, rest } = readArguments(section.text);
    const inline = OUTPUT_ON_INPUT_LINE.exec(rest);
    if (!inline && CODE_VALUE.test(rest)) throw codeRefusal(name);
    if (args.length === 0 || (rest !== "" && !inline)) throw unreadable(`has an unreadable Input at ${excerpt(rest)}`);
    if (!inline && sections[0]?.label !== "output") throw unreadable("has an Input but no Output");

    const outputSection = inline ? rest.slice(inline[0].length) : (sections.shift()?.text ?? "");
    const written = undecorated(outputSection);
    const output = readOutput(written, allowsProse);
    if (!output) throw unreadable(`has an unreadable Output at ${excerpt(written)}`);
    const more = furtherOutput(outputSection);
    if (more) {
      throw new UserError(
        `${name}: example ${examples.length + 1} has an Output of several lines, which goes on with ${excerpt(more)}.`,
        "Write it as one JSON value, such as an array, or start the explanation with `Explanation:`. " +
          "Problems on standard input and output are not supported.",
      );
    }
    examples.push({ args, names, expected: output.value });
  }
  if (examples.length === 0) throw new UserError(`${name} has no examples.`, FORM);
  const firstHasNoHeading = labelledSections(text.slice(0, Math.max(0, text.search(NUMBERED_HEADING)))).length > 0;
  const numbered = new Set(text.match(NUMBERED_HEADING)).size + Number(firstHasNoHeading);
  if (numbered > examples.length) {
    throw new UserError(`${name} numbers ${numbered} examples, but ${examples.length} can be read.`, FORM);
  }
  return examples;
}

export function readOutput(written: string, allowsProse: boolean): { value: unknown } | undefined {
  const line = (written.split("\n")[0] ?? "").replace(/\\(?=[[\]_#])|[`*]/g, "").trim();
  const counted = COUNTED_ARRAY.exec(line)?.[0];
  if (counted) return { value: counted };
  const output = readValue(written);
  if (output && AFTER_OUTPUT.test(output.rest)) return output;
  return allowsProse && /^[a-z]|^\[.*#/i.test(line) && !/^explanation/i.test(line) ? { value: line } : undefined;
}

/** The line after an output's value, if it is a part of the output. `section` is all that follows the label. */
function furtherOutput(section: string): string | undefined {
  const written = undecorated(section);
  const [, ...lines] = (readValue(written)?.rest ?? written).split(/\n|<br ?\/?>/);
  const line = lines.map((one) => one.trim().replace(/^`(?!``)|(?<!`)[`\\]$/g, "")).find(Boolean) ?? "";
  if (line === lines[0]?.trim() && !REMARK.test(line)) {
    const opening = section.slice(0, section.length - written.length);
    const isBlock = /```|~~~/.test(opening) || (opening.includes("\n") && !/^[A-Z].* .*[.:]$/.test(line));
    if (isBlock || /^(?:[A-Za-z]+|Case #?\d+:.*)$/.test(line)) return line;
  }
  let unread = line;
  for (let read = readValue(unread); read; read = readValue(unread)) unread = read.rest.replace(/^[\s,]+/, "");
  return unread === "" ? line : undefined;
}

function labelledSections(text: string): { label: string; text: string }[] {
  const labels = [...text.matchAll(LABEL)];
  return labels.map((match, index) => ({
    label: (match[1] ?? "").toLowerCase(),
    text: text.slice(match.index + match[0].length, labels[index + 1]?.index),
  }));
}

export function readArguments(text: string): { args: unknown[]; names: string[]; rest: string } {
  const args: unknown[] = [];
  const names: string[] = [];
  let rest = undecorated(text);
  while (rest !== "" && args.length < MAX_ARGUMENTS && !OUTPUT_ON_INPUT_LINE.test(rest)) {
    const named = ARGUMENT_NAME.exec(rest);
    const read = readValue(undecorated(rest.slice(named?.[0].length)));
    // After a named value, a bare one is more likely part of it, as in "n = 1,000".
    if (!read || (!named && names.at(-1))) break;
    args.push(read.value);
    names.push(named?.[1]?.replaceAll("\\", "") ?? "");
    rest = undecorated(undecorated(read.rest).replace(/^(?:[,;]|\.(?=\s|$))/, ""));
  }
  return { args, names, rest };
}

function undecorated(text: string): string {
  return text.replace(DECORATION, "");
}

function excerpt(text: string): string {
  return JSON.stringify(text.slice(0, 40).split("\n")[0]);
}
