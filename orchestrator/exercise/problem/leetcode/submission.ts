// The requests of one submission. None that LeetCode refuses is made again.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";
import { duration, shorten } from "../../../../enforcer/text.ts";
import { type Failure, siteAddress } from "./client.ts";
import { COOKIE_ROUTE, type SignedRequest } from "./cookie.ts";
import { awaitTurn, type Pace, pauseFor } from "./pace.ts";
import { type Verdict, verdictIn } from "./verdict.ts";

export interface Connection {
  request: SignedRequest;
  pace: Pace;
  signal?: AbortSignal;
  onProgress(text: string): void;
}

const PRINT_ROUTE = "add --print, and paste the code yourself.";
const QUERY = `query target($titleSlug: String!) {
  question(titleSlug: $titleSlug) { questionId questionFrontendId isPaidOnly codeSnippets { langSlug } }
  userStatus { isSignedIn isPremium }
}`;

const idSchema = z.union([z.string().regex(/^\w{1,64}$/), z.int().nonnegative().transform(String)]);
const targetSchema = z.object({
  // The judge goes by this internal id, which is mostly not the number that the site shows.
  questionId: idSchema,
  questionFrontendId: z.coerce.string().nullish(),
  isPaidOnly: z.boolean().nullish(),
  codeSnippets: z.array(z.object({ langSlug: z.string() })).nullish(),
});
const lookUpSchema = z.object({
  data: z.object({
    question: targetSchema.nullable(),
    userStatus: z.object({ isSignedIn: z.boolean().nullish(), isPremium: z.boolean().nullish() }).nullish(),
  }),
});
const receiptSchema = z.object({ submission_id: idSchema });

export type Target = z.infer<typeof targetSchema> & { slug: string };

function pageOf(slug: string): string {
  return `/problems/${slug}/`;
}

export function submissionUrl(id: string): string {
  return `${siteAddress()}/submissions/detail/${id}/`;
}

/** Makes the next run wait as long as a rate limit asks. */
async function send(
  { request, pace, signal }: Connection,
  slug: string,
  path: string,
  body?: object,
): ReturnType<SignedRequest> {
  const result = await request(path, { body, signal, page: pageOf(slug) });
  if ("cause" in result && result.status === 429) await pauseFor(Math.max(pace.gapMs, result.waitMs ?? 0));
  return result;
}

function signedOut(evidence: string): UserError {
  return new UserError(`Your LeetCode cookie has expired, or is wrong: ${evidence}.`, COOKIE_ROUTE);
}

/** For an answer which shows that LeetCode has not taken the request. */
function refusalIn({ status = 0, cause }: Failure): UserError | undefined {
  if (status === 401) return signedOut("LeetCode answered with status 401");
  if (status >= 300 && status < 400) return signedOut("LeetCode answered with a redirect, which was not followed");
  if (status === 403) {
    return new UserError(
      "LeetCode refused the request (403): the cookie has expired, its csrftoken is another session's, or the bot check admits only browsers.",
      `Copy your browser's whole Cookie header for leetcode.com into LEETCODE_SESSION. Or ${PRINT_ROUTE}`,
    );
  }
  if (status < 400 || status >= 500) return undefined;
  return new UserError(`${cause} Nothing was submitted.`, `Try again later. Or ${PRINT_ROUTE}`);
}

/** Undefined if LeetCode has no such problem. Throws if this user cannot submit to it in `lang`. */
export async function findTarget(connection: Connection, slug: string, lang: string): Promise<Target | undefined> {
  const result = await send(connection, slug, "/graphql", { query: QUERY, variables: { titleSlug: slug } });
  const later = `Nothing was submitted. Try again later. Or ${PRINT_ROUTE}`;
  if ("cause" in result) throw refusalIn(result) ?? new UserError(result.cause, later);
  const found = lookUpSchema.safeParse(result.json).data?.data;
  if (!found) throw new UserError(`LeetCode's answer about ${slug} cannot be read.`, later);
  const { question, userStatus } = found;
  if (!question) return undefined;
  if (userStatus?.isSignedIn === false) throw signedOut("LeetCode says that you are signed out");
  if (question.isPaidOnly && !userStatus?.isPremium) {
    throw new UserError(
      `${slug} is a Premium problem, and your LeetCode account has no Premium.`,
      "Use the cookie of an account that has, or judge the solution here with tdd-pair check.",
    );
  }
  const languages = question.codeSnippets?.map(({ langSlug }) => langSlug) ?? [];
  if (languages.length === 0 || languages.includes(lang)) return { ...question, slug };
  throw new UserError(`LeetCode does not take ${lang} for ${slug}.`, `It takes ${languages.join(", ")}.`);
}

/** Submits once, and returns the submission's id. */
export async function postSolution(
  connection: Connection,
  target: Target,
  lang: string,
  code: string,
): Promise<string> {
  const { pace, signal, onProgress } = connection;
  const page = pageOf(target.slug);
  const onWait = (waitMs: number): void =>
    onProgress(`Waiting ${Math.ceil(waitMs / 1000)} s, to keep LeetCode's pace.`);
  await awaitTurn(pace.gapMs, onWait, signal);
  const body = { lang, question_id: target.questionId, typed_code: code };
  // A slow request arrives late, so the gap counts from its end.
  const result = await send(connection, target.slug, `${page}submit/`, body).finally(() => pauseFor(pace.gapMs));
  const unsure = `It may have arrived, so it was not sent again. Look at ${siteAddress()}${page}submissions/ first.`;
  if ("cause" in result) throw refusalIn(result) ?? new UserError(result.cause, unsure);
  const id = receiptSchema.safeParse(result.json).data?.submission_id;
  if (id) return id;
  const said = z.object({ error: z.string() }).safeParse(result.json).data?.error;
  if (!said) throw new UserError("LeetCode gave the submission no id.", unsure);
  const quoted = JSON.stringify(shorten(said, 300).replace(/\p{Cc}/gu, " "));
  throw new UserError(`LeetCode refused the submission: ${quoted}.`, `Try again later. Or ${PRINT_ROUTE}`);
}

/** Asks until there is a verdict. A server fault or a lost connection only delays it. */
export async function awaitVerdict(
  connection: Connection,
  { slug }: Target,
  id: string,
): Promise<Verdict | { reason: string }> {
  const { pace, signal } = connection;
  const deadline = performance.now() + pace.limitMs;
  do {
    await sleep(pace.pollMs, undefined, { signal });
    const result = await send(connection, slug, `/submissions/detail/${id}/check/`);
    if ("cause" in result && result.status !== undefined && result.status < 500) return { reason: result.cause };
    const verdict = "json" in result && verdictIn(result.json);
    if (verdict) return verdict;
  } while (performance.now() < deadline);
  return { reason: `LeetCode gave no verdict within ${duration(pace.limitMs)}.` };
}
