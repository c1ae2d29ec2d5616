import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";
import { lazily } from "../../../../enforcer/lazy.ts";
import { slugOf } from "../../../../enforcer/slug.ts";
import { cleanText, problemFrom } from "../parse.ts";
import type { Problem } from "../problem.ts";

export const PASTE_ROUTE =
  "Open the problem in your browser, paste its text and its TypeScript signature into a file, and name that file.";

const STARTER_LANGUAGES = new Map([
  ["python3", "python"],
  ["java", "java"],
  ["cpp", "cpp"],
]);

export const difficultySchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["easy", "medium", "hard"]));

export const questionSchema = z.object({
  // `questionId` is an internal number, and mostly not the one that the site shows.
  questionFrontendId: z.coerce.string().nullish(),
  title: z.string(),
  titleSlug: z.string().nullish(),
  content: z.string().nullish(),
  isPaidOnly: z.boolean().nullish(),
  difficulty: difficultySchema.default("medium"),
  categoryTitle: z.string().nullish(),
  topicTags: z.array(z.object({ name: z.string() })).nullish(),
  codeSnippets: z.array(z.object({ langSlug: z.string(), code: z.string() })).nullish(),
});

export type LeetCodeQuestion = z.infer<typeof questionSchema>;

/** Takes the question out of a response: as it came, without `data`, bare, or alone in an array. */
export function questionIn(response: unknown, name: string): LeetCodeQuestion {
  let value = Array.isArray(response) && response.length === 1 ? response[0] : response;
  for (const wrapper of ["data", "data", "question"]) if (wrapper in Object(value)) value = value[wrapper];
  if (value === null) {
    throw new UserError(`LeetCode has no problem for ${name}.`, `Check the spelling. Or: ${PASTE_ROUTE}`);
  }
  const parsed = questionSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new UserError(
    `${name} is not one LeetCode question (${issue?.path.join(".") || "response"}: ${issue?.message}).`,
    PASTE_ROUTE,
  );
}

export async function problemOf(question: LeetCodeQuestion): Promise<Problem> {
  const { content, codeSnippets, categoryTitle, difficulty } = question;
  const title = question.title.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const number = /^\d{1,6}$/.test(question.questionFrontendId ?? "") ? Number(question.questionFrontendId) : 0;
  const name = number > 0 ? `${number}. ${title}` : title;
  if (!content) {
    const cause = question.isPaidOnly
      ? "is a Premium problem, so LeetCode withholds its statement"
      : "has no statement";
    throw new UserError(`${name} ${cause}.`, PASTE_ROUTE);
  }
  const snippet = codeSnippets?.find(({ langSlug }) => langSlug === "typescript")?.code;
  const isScript = !categoryTitle || /algorithms|javascript/i.test(categoryTitle);
  if (!snippet && !isScript) {
    throw new UserError(
      `${name} is a ${/database/i.test(categoryTitle) ? "SQL" : categoryTitle} problem, which has no TypeScript version.`,
      "Choose an algorithm problem, or paste this one into a file with a TypeScript signature and JSON examples.",
    );
  }
  const slug = slugOf(question.titleSlug ?? title);
  const { markdownOf } = await lazily(() => import("../html.ts"));
  const header = {
    number,
    title,
    slug,
    difficulty,
    topics: question.topicTags?.map((tag) => tag.name) ?? [],
    url: `https://leetcode.com/problems/${question.titleSlug?.match(/^[\w-]+$/)?.[0] ?? slug}/`,
    statement: cleanText(markdownOf(content)),
  };
  const problem = problemFrom(header, name, {
    snippet: snippet ?? codeSnippets?.find(({ langSlug }) => langSlug === "javascript")?.code,
  });
  const starters = (codeSnippets ?? []).flatMap(({ langSlug, code }) => {
    const language = STARTER_LANGUAGES.get(langSlug);
    return language ? [[language, cleanText(code)]] : [];
  });
  return starters.length > 0 ? { ...problem, starters: Object.fromEntries(starters) } : problem;
}
