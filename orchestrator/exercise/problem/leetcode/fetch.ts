import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";
import { readCache, writeCache } from "./cache.ts";
import { request } from "./client.ts";
import { dailySlug } from "./daily.ts";
import { type LeetCodeQuestion, PASTE_ROUTE, questionIn, questionSchema } from "./question.ts";
import type { Reference } from "./reference.ts";

const QUERY = `query question($titleSlug: String!) {
  question(titleSlug: $titleSlug) {
    questionFrontendId title titleSlug content isPaidOnly difficulty categoryTitle
    topicTags { name } codeSnippets { langSlug code }
  }
}`;

const catalogueSchema = z.object({
  stat_status_pairs: z.array(
    z.object({ stat: z.object({ frontend_question_id: z.coerce.string(), question__title_slug: z.string() }) }),
  ),
});

export async function fetchQuestion(reference: Reference, signal?: AbortSignal): Promise<LeetCodeQuestion> {
  const titleSlug = await slugFor(reference, signal);
  const key = `question ${titleSlug}`;
  const cached = await readCache(key, questionSchema);
  if (cached) return cached;
  const response = await request("/graphql", { query: QUERY, variables: { titleSlug } }, signal);
  const question = questionIn(response, titleSlug);
  if (question.content) await writeCache(key, question);
  return question;
}

async function slugFor(reference: Reference, signal?: AbortSignal): Promise<string> {
  if ("daily" in reference) return dailySlug(signal);
  return "slug" in reference ? reference.slug : slugOfNumber(reference.number, signal);
}

/** The API finds questions by slug only. A number that the cached list lacks may be a new problem. */
async function slugOfNumber(number: number, signal?: AbortSignal): Promise<string> {
  const cached = (await readCache("slugs", z.record(z.string(), z.string())))?.[number];
  if (cached) return cached;
  const catalogue = catalogueSchema.safeParse(await request("/api/problems/all/", undefined, signal)).data;
  if (!catalogue) throw new UserError("LeetCode's list of numbers cannot be read.", "Give the problem's URL or slug.");
  const slugs = Object.fromEntries(
    catalogue.stat_status_pairs.map(({ stat }) => [stat.frontend_question_id, stat.question__title_slug]),
  );
  await writeCache("slugs", slugs);
  const slug = slugs[number];
  if (slug) return slug;
  throw new UserError(`LeetCode has no problem number ${number}.`, `Check the number. Or: ${PASTE_ROUTE}`);
}
