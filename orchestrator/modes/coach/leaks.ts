import { fencedBlocks } from "../../../templates/fence.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import type { HintLevel } from "./events.ts";
import { patternsIn } from "./patterns.ts";

/** What a reply may hold. */
export interface Allowance {
  /** `syntax` admits one short snippet that has nothing to do with the problem. */
  level: HintLevel | "syntax";
  problem: Problem;
  /** What the learner has typed, and their code and tests. Quoting those gives nothing away. */
  own: string[];
}

const MAX_REPLY_CHARACTERS = 4000;
const MAX_PSEUDOCODE_LINES = 6;
const MAX_SNIPPET_CHARACTERS = 120;

const CODE = [
  /\b(const|let|var)\s+[\w$[{][^=\n.]{0,40}=/,
  /\bfunction\b\s*[\w$]*\s*\(/,
  /\b(for|while|switch)\s*\([^)\n]*([;<>=]|\b(of|in)\b)/,
  /\bif\s*\([^\n]*[<>=!&|[][^\n]*\)/,
  /\breturn\b[^\n.,]*(;\s*$|[\w)\]] \? [^\n]+ : )/m,
  /[\w)] ?=> ?[\w({]|[=!]==|&&|\|\||\w(\+\+|--)(?!\w)|\w ?[-+*/%]= /,
  /\bnew [A-Z]\w*[(<]|\bMath\.\w+|[\w)\]]\.\w+\([^)\n]*\)/,
  /^\s*(def \w+\(|for \w+ in .*:\s*$|[{}]\s*$)/m,
];
const PSEUDOCODE = [
  /←|:=|<-/,
  /[\w\]] ?= ?(max|min|\w+ ?[-+*/] ?\w|\w+\[)/i,
  /\w\[ ?[a-z]\w* ?[-+] ?\w+ ?\]/i,
  /^[\s>*\-\d.)]*(end ?(if|for|while)\b|set \w+ to\b|for (each |every )?\w+ (in|from)\b.*(:|\bdo)\s*$|(if|while)\b.*(:|\bthen|\bdo)\s*$)/im,
];
const STEP =
  /(^[\s>*\-\d.)]*|[.;,] |\bthen )(initiali[sz]e|loop|iterate|for each|increment|decrement|set|update|reset|push|pop|swap|return)\b/gim;
const PLAIN_SPAN = /^([\w$.]+|O\([^`]*\)|([\w$]+\()?[\s\d[\],.+-]*("[^"]*"|'[^']*'|true|false|null|[\s\d[\],.-])*\)?)$/;

function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}

export function isQuotation(span: string, own: string[]): boolean {
  return own.some((text) => squeezed(text).includes(squeezed(span)));
}

/** The reply without its quotations of the learner, and without the marks around code. */
function unquoted(reply: string, own: string[]): string {
  const fenced = fencedBlocks(reply).filter((block) => isQuotation(block, own));
  return fenced
    .reduce((text, block) => text.replace(block, ""), reply)
    .replace(/^\s*(`{3,}|~{3,}).*$/gm, "")
    .replace(/`([^`\n]+)`/g, (_all, span: string) => (isQuotation(span, own) ? "it" : span));
}

function newSpans(reply: string, own: string[]): string[] {
  const inline = [...reply.matchAll(/(?<!`)`([^`\n]{1,200})`/g)].map(([, span]) => span as string);
  return [...fencedBlocks(reply), ...inline.filter((span) => !PLAIN_SPAN.test(span))].filter(
    (span) => !isQuotation(span, own),
  );
}

function snippetFault(reply: string, { problem: { signature }, own }: Allowance): string | undefined {
  const codeLines = unquoted(reply, own)
    .split("\n")
    .filter((line) => CODE.some((sign) => sign.test(line)));
  const snippet = newSpans(reply, own).join("\n");
  const names = [signature.name, ...signature.params.map(({ name }) => name)].filter((name) => name.length > 1);
  const words = new Set([snippet, ...codeLines].join(" ").split(/[^\w$]+/));
  if (names.some((name) => words.has(name)))
    return "A syntax example must use names that have nothing to do with the problem.";
  return snippet.length > MAX_SNIPPET_CHARACTERS || codeLines.length > 3
    ? "Give one short syntax example, and no more."
    : undefined;
}

function formFault(reply: string, level: HintLevel, own: string[]): string | undefined {
  const text = unquoted(reply, own);
  const spans = newSpans(reply, own);
  if (CODE.some((sign) => sign.test(text))) return "It holds code. The learner writes all the code.";
  if (level === 3) {
    const lines = [
      ...spans.join("\n").split("\n"),
      ...text.split("\n").filter((line) => PSEUDOCODE.some((sign) => sign.test(line))),
    ];
    const count = new Set(lines.map((line) => line.trim()).filter(Boolean)).size;
    return count > MAX_PSEUDOCODE_LINES
      ? `Give pseudocode for the next micro-step only, in ${MAX_PSEUDOCODE_LINES} lines or fewer.`
      : undefined;
  }
  if (spans.length > 0 || PSEUDOCODE.some((sign) => sign.test(text)))
    return "It holds code or pseudocode, which this hint level does not allow.";
  return level < 2 && (text.match(STEP)?.length ?? 0) >= 3
    ? "It outlines the steps, which this hint level does not allow."
    : undefined;
}

/** Why a reply must not be shown to the learner. The reason goes to the Coach only. */
export function leakIn(reply: string, allowance: Allowance): string | undefined {
  const { level, problem, own } = allowance;
  if (reply.length > MAX_REPLY_CHARACTERS) return "It is far too long.";
  const fault = level === "syntax" ? snippetFault(reply, allowance) : formFault(reply, level, own);
  if (fault || (level !== "syntax" && level >= 2)) return fault;
  const known = patternsIn([problem.title, problem.statement, ...own].join("\n"), problem.topics);
  const named = patternsIn(reply, problem.topics).find((pattern) => !known.includes(pattern));
  return named && `It names "${named}", which the learner has not said.`;
}

/** The quotations in a text, in backticks or double quotes, that are nowhere in the learner's code or words. */
export function inventedQuotations(text: string, own: string[]): string[] {
  const quoted = [...text.matchAll(/`([^`\n]+)`|"([^"\n]+)"|“([^”\n]+)”/g)].map(
    ([, ...forms]) => forms.find(Boolean) as string,
  );
  const lower = own.map((one) => one.toLowerCase());
  return quoted.filter(
    (span) => !/^O\(.*\)$/.test(span) && !isQuotation(span.replace(/[.,]$/, "").toLowerCase(), lower),
  );
}

/** A text without the sentences that quote what the learner never wrote. */
export function withoutInventions(text: string, own: string[]): string {
  const marked = inventedQuotations(text, own).reduce((rest, span) => rest.replaceAll(span, "\0"), text);
  return marked
    .split(/(?<=[.!?]["”]?)\s+(?=[A-Z])/)
    .filter((sentence) => !sentence.includes("\0"))
    .join(" ");
}
