// What code can tell for certain about the Coach's words. All that takes reading is the Screener's.

import type { Language } from "../../../languages/language.ts";
import { findLanguage } from "../../../languages/names.ts";
import { type Fenced, fencesIn } from "../../../templates/fence.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import type { HintLevel } from "./events.ts";
import { patternsIn, technicalNamesIn } from "./patterns.ts";

/** What a reply may hold. */
export interface Allowance {
  level: HintLevel;
  /** The Coach took the learner's line for a question on syntax. That admits an example, and raises no level. */
  isSyntax?: boolean;
  problem: Problem;
  /** What the learner has typed, and their code and tests, each oldest first. Quoting those gives nothing away. */
  own: string[];
  /** The learner's line that the reply answers. */
  asked?: string;
}

const MAX_REPLY_CHARACTERS = 4000;
/** Only the session's own language can be parsed, so the tag of another's fence is taken at its word. */
const OTHER_LANGUAGES = ["c", "csharp", "go", "rust", "kotlin", "ruby", "swift"];

function squeezed(text: string): string {
  return text.replace(/\s+/g, "");
}

function isQuotation(span: string, own: string[]): boolean {
  return own.some((text) => squeezed(text).includes(squeezed(span)));
}

/** Line by line and without comments, since a Coach leaves lines out and marks the one that it means. */
function isQuotedCode(code: string, known: string[], language: Language): boolean {
  const { comments } = language.readCode(code);
  const bare = comments.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), code);
  return bare.split("\n").every((line) => isQuotation(line, known));
}

function codeFault({ tag, content }: Fenced, allowance: Allowance, language: Language): string | undefined {
  const { hasLogic, isSolution } = language.readSnippet(content, allowance.problem.signature);
  const tagged = findLanguage(tag);
  const isOwn = tagged === language.name;
  // A bare `return` may be pseudocode, unless the fence says otherwise.
  if (isSolution && (hasLogic || isOwn))
    return "It holds code for this problem's solution. The learner writes all of that.";
  const isCode = hasLogic || (!isOwn && (tagged !== undefined || OTHER_LANGUAGES.includes(tag)));
  return isCode && !allowance.isSyntax ? "It holds a block of code. The learner writes all the code." : undefined;
}

function patternFault(reply: string, { level, problem }: Allowance, known: string[]): string | undefined {
  if (level >= 2) return undefined;
  const said = patternsIn(known.join("\n"));
  const secret = patternsIn(problem.topics.join(", ")).filter((pattern) => !said.includes(pattern));
  const named = technicalNamesIn(reply).find((pattern) => secret.includes(pattern));
  return named && `It names "${named}", which the learner has not said.`;
}

/** Why a reply must not be shown to the learner, where that is beyond doubt. */
export function leakIn(reply: string, allowance: Allowance, language: Language): string | undefined {
  if (reply.length > MAX_REPLY_CHARACTERS) return "It is far too long.";
  const { problem, own, asked = "" } = allowance;
  const known = [problem.title, problem.statement, ...own, asked];
  const fault = fencesIn(reply)
    .filter(({ content }) => !isQuotedCode(content, known, language))
    .map((block) => codeFault(block, allowance, language))
    .find(Boolean);
  return fault ?? patternFault(reply, allowance, known);
}

/** The quotations in a text, in backticks or quotation marks, that are nowhere in the learner's code or words. */
export function inventedQuotations(text: string, own: string[]): string[] {
  const quoted = [...text.matchAll(/`([^`\n]+)`|"([^"\n]+)"|[“«「]([^”»」\n]+)[”»」]/g)].map(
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
