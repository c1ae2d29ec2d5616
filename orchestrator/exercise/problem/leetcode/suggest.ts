import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";
import { slugOf } from "../../../../enforcer/slug.ts";
import type { Problem } from "../problem.ts";
import { request } from "./client.ts";
import { difficultySchema, PASTE_ROUTE } from "./question.ts";
import { slugSchema } from "./reference.ts";

export type Suggestion = Pick<Problem, "number" | "slug" | "title" | "difficulty" | "topics">;

export interface Wishes {
  /** Easy, medium or hard, in any case. */
  difficulty?: string;
  /** A LeetCode tag, by name or slug. */
  topic?: string;
}

const OFFERED = 10;
const PAGE_SIZE = 100;
const MAX_PAGES = 40;
const QUERY = `query list($skip: Int, $limit: Int, $filters: QuestionListFilterInput) {
  questionList(categorySlug: "algorithms", skip: $skip, limit: $limit, filters: $filters) {
    totalNum
    data { questionFrontendId title titleSlug difficulty isPaidOnly topicTags { name slug } }
  }
}`;

const entrySchema = z.object({
  questionFrontendId: z.coerce.number(),
  title: z.string().transform((title) => title.replace(/\p{Cc}/gu, " ")),
  titleSlug: slugSchema,
  difficulty: difficultySchema,
  isPaidOnly: z.boolean(),
  topicTags: z.array(z.object({ name: z.string(), slug: z.string() })),
});
const pageSchema = z.object({
  data: z.object({ questionList: z.object({ totalNum: z.number(), data: z.array(entrySchema) }) }),
});

/** The first free algorithm problems that are not solved: at least one, or a UserError. */
export async function suggestProblems(
  options: Wishes & { solved: Set<string>; signal?: AbortSignal },
): Promise<Suggestion[]> {
  const { solved, difficulty, topic, signal } = options;
  if (difficulty && !difficultySchema.safeParse(difficulty).success) {
    throw new UserError(`${difficulty} is not a difficulty.`, "Choose easy, medium or hard.");
  }
  const tag = topic ? slugOf(topic) : undefined;
  const filters = { difficulty: difficulty?.toUpperCase(), tags: tag && [tag] };
  const found: Suggestion[] = [];
  for (let skip = 0; found.length < OFFERED && skip < MAX_PAGES * PAGE_SIZE; skip += PAGE_SIZE) {
    const body = { query: QUERY, variables: { skip, limit: PAGE_SIZE, filters } };
    const page = pageSchema.safeParse(await request("/graphql", body, signal)).data?.data.questionList;
    if (!page) throw new UserError("LeetCode's list of problems cannot be read.", PASTE_ROUTE);
    // A server that ignores a tag that it does not know must not make other problems look like matches.
    const onTopic = page.data.filter(({ topicTags }) => !tag || topicTags.some(({ slug }) => slug === tag));
    const open = onTopic.filter(({ isPaidOnly, titleSlug }) => !isPaidOnly && !solved.has(slugOf(titleSlug)));
    found.push(...open.map(suggestionOf));
    if (onTopic.length === 0 || skip + PAGE_SIZE >= page.totalNum) break;
  }
  if (found.length > 0) return found.slice(0, OFFERED);
  throw new UserError(
    `LeetCode has no unsolved free ${difficulty ? `${difficulty} ` : ""}problem${topic ? ` on ${topic}` : ""}.`,
    "Choose another difficulty, or a topic as the site names it, such as dynamic-programming.",
  );
}

function suggestionOf(entry: z.infer<typeof entrySchema>): Suggestion {
  const { questionFrontendId: number, titleSlug: slug, title, difficulty, topicTags } = entry;
  return { number, slug, title, difficulty, topics: topicTags.map(({ name }) => name) };
}

export function describeSuggestion({ number, title, difficulty, topics }: Suggestion): string {
  return `${number}. ${title} (${[difficulty, ...topics.slice(0, 3)].join(", ")})`;
}
