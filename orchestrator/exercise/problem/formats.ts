import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { lazily } from "../../../enforcer/lazy.ts";
import { problemOf, questionIn } from "./leetcode/question.ts";
import { type ParseOptions, parseProblem } from "./parse.ts";
import type { Problem } from "./problem.ts";

const JSON_START = /^\s*(?:\[\s*)?\{\s*"/;
const HTML_START = /^\s*<(?:!doctype|html|head|body|meta|div|p|h\d|pre|section|article)\b/i;
// Markdown may open with HTML too, as the READMEs of sync tools do; then its own headings or fences give it away.
const MARKDOWN_BLOCK = /^(?:#{1,6} |```|\*\*)/m;

/** Reads a saved LeetCode response, HTML, Markdown or plain text, whatever its file is called. */
export async function readProblemText(written: string, options: ParseOptions & { name: string }): Promise<Problem> {
  const text = written.replace(/^\uFEFF/, "");
  if (JSON_START.test(text)) return problemOf(questionIn(jsonOf(text, options.name), options.name));
  const isHtml = HTML_START.test(text) && !MARKDOWN_BLOCK.test(text.replace(/<pre\b[\s\S]*?<\/pre>/gi, ""));
  if (!isHtml && !/<pre>\s*<(?:strong|b)>Input/.test(text)) return parseProblem(text, options);
  // What stands above the HTML, such as front matter or a title, is Markdown already.
  const start = isHtml ? 0 : Math.max(0, text.search(/^<\w/m));
  const { markdownOf } = await lazily(() => import("./html.ts"));
  return parseProblem(text.slice(0, start) + markdownOf(text.slice(start)), options);
}

function jsonOf(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(
      `${name} is not one JSON value (${messageOf(error)}).`,
      "Save one whole response in it. Only tdd-pair show reads a .jsonl file of several.",
    );
  }
}
