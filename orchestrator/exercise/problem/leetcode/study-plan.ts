import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";
import { request } from "./client.ts";
import { slugSchema } from "./reference.ts";

const QUERY = `query plan($planSlug: String!) {
  studyPlanV2Detail(planSlug: $planSlug) { planSubGroups { questions { titleSlug paidOnly } } }
}`;

const entrySchema = z.object({ titleSlug: slugSchema, paidOnly: z.boolean().nullish() });
const planSchema = z.object({
  data: z.object({
    studyPlanV2Detail: z.object({ planSubGroups: z.array(z.object({ questions: z.array(entrySchema) })) }).nullable(),
  }),
});

/** The slugs of a study plan's problems, in its order. At least one is free. */
export async function fetchStudyPlan(
  planSlug: string,
  signal?: AbortSignal,
): Promise<{ free: string[]; premium: string[] }> {
  const response = planSchema.safeParse(await request("/graphql", { query: QUERY, variables: { planSlug } }, signal));
  const byHand = "Name its problems in a list file, one on each line.";
  if (!response.success) throw new UserError(`LeetCode's study plan ${planSlug} cannot be read.`, byHand);
  const plan = response.data.data.studyPlanV2Detail;
  if (!plan) throw new UserError(`LeetCode has no study plan ${planSlug}.`, "Copy its address from your browser.");
  const entries = plan.planSubGroups.flatMap(({ questions }) => questions);
  const slugs = (isPaid: boolean): string[] =>
    entries.filter(({ paidOnly }) => Boolean(paidOnly) === isPaid).map(({ titleSlug }) => titleSlug);
  const free = slugs(false);
  if (free.length > 0) return { free, premium: slugs(true) };
  throw new UserError(
    `The study plan ${planSlug} has no free problems.`,
    "Choose another, or paste each Premium problem into a file and name those files.",
  );
}
