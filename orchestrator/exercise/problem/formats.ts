import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { lazily } from "../../../enforcer/lazy.ts";
import { withoutInvisibleCharacters } from "./invisible.ts";
import { problemOf, questionIn } from "./leetcode/question.ts";
import { cleanText, type ParseOptions, parseProblem } from "./parse.ts";
import type { Problem } from "./problem.ts";
import { starterReader } from "./starter.ts";

const JSON_START = /^\s*(?:\[\s*)?\{\s*"/;
const PAGE_START = /^\s*<(?:!doctype|html|head|body)\b/i;
const MARKUP = /<[a-z!/]|&#?\w+;/i;

/** Reads a saved LeetCode response, HTML, Markdown or plain text, whatever its file is called. */
export async function readProblemText(written: string, given: ParseOptions & { name: string }): Promise<Problem> {
  const text = written.replace(/^\uFEFF/, "");
  if (JSON_START.test(text)) return problemOf(questionIn(jsonOf(text, given.name), given.name));
  const options = { ...given, readStarter: await starterReader(text) };
  if (!MARKUP.test(text)) return parseProblem(text, options);
  const convert = PAGE_START.test(text)
    ? (await lazily(() => import("./html.ts"))).markdownOf
    : (await lazily(() => import("./mixed.ts"))).withoutHtml;
  return parseProblem(convert(withoutInvisibleCharacters(cleanText(text))), options);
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
