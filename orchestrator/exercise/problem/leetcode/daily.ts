import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";
import { request } from "./client.ts";
import { slugSchema } from "./reference.ts";

const QUERY = "query daily { activeDailyCodingChallengeQuestion { question { titleSlug } } }";

const dailySchema = z.object({
  data: z.object({ activeDailyCodingChallengeQuestion: z.object({ question: z.object({ titleSlug: slugSchema }) }) }),
});

/** Never cached: only LeetCode knows when its day ends. */
export async function dailySlug(signal?: AbortSignal, attempts?: number): Promise<string> {
  const daily = dailySchema.safeParse(await request("/graphql", { query: QUERY, variables: {} }, signal, attempts));
  if (daily.success) return daily.data.data.activeDailyCodingChallengeQuestion.question.titleSlug;
  throw new UserError("LeetCode names no daily problem.", "Give the problem's URL, slug or number.");
}
