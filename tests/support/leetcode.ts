import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";

/** A made-up problem in the form of LeetCode's responses. */
export function question(fields = {}) {
  return {
    questionId: "9500",
    questionFrontendId: "9100",
    title: "Tallest Stack",
    titleSlug: "tallest-stack",
    isPaidOnly: false,
    difficulty: "Easy",
    categoryTitle: "Algorithms",
    topicTags: [{ name: "Hash Table", slug: "hash-table" }],
    codeSnippets: [{ langSlug: "typescript", code: "function tallest(stacks: number[]): number {\n\n};" }],
    content: `<p>Return <em>the height of the <strong>tallest</strong> stack</em>.</p>\n<p>&nbsp;</p>
<p><strong class="example">Example 1:</strong></p>
<pre>\n<strong>Input:</strong> stacks = [1,4,2]\n<strong>Output:</strong> 4\n</pre>
<p><strong>Constraints:</strong></p>
<ul>\n\t<li><code>1 &lt;= stacks.length &lt;= 10<sup>5</sup></code></li>\n</ul>`,
    ...fields,
  };
}

export const COOKIE = { LEETCODE_SESSION: "made.up.session-1234", LEETCODE_CSRFTOKEN: "madeUpToken5678" };
export const ACCEPTED = {
  state: "SUCCESS",
  status_code: 10,
  total_correct: 40,
  total_testcases: 40,
  status_runtime: "3 ms",
  runtime_percentile: 91.5,
  last_testcase: "",
};

/**
 * Serves these questions on this machine. Each status put in `refusals` answers one request, where 0 lets it through
 * and -1 drops the connection. `checks` are the answers about a submission, and the last one repeats.
 */
export async function mockLeetCode(questions = [question()]) {
  const mock = {
    url: "",
    requests: 0,
    refusals: [] as number[],
    location: "/accounts/login/",
    retryAfter: "0",
    daily: questions[0]?.titleSlug,
    plans: {} as Record<string, string[][]>,
    isPremium: false,
    receipt: undefined as object | undefined,
    checks: [ACCEPTED] as object[],
    submissions: [] as { path: string; body: object; headers: object; at: number }[],
  };
  const find = (slug: string) => questions.find((entry) => entry.titleSlug === slug) ?? null;
  const answer = ({ titleSlug, planSlug, skip, limit, filters }, cookie = "") => {
    const isSignedIn = cookie.includes(`LEETCODE_SESSION=${COOKIE.LEETCODE_SESSION}`);
    if (titleSlug) return { question: find(titleSlug), userStatus: { isSignedIn, isPremium: mock.isPremium } };
    if (planSlug) {
      const planSubGroups = mock.plans[planSlug]?.map((slugs) => ({
        questions: slugs.map((slug) => ({ titleSlug: slug, paidOnly: find(slug).isPaidOnly })),
      }));
      return { studyPlanV2Detail: planSubGroups ? { planSubGroups } : null };
    }
    if (!filters) return { activeDailyCodingChallengeQuestion: { question: { titleSlug: mock.daily } } };
    const listed = questions.filter(
      ({ difficulty }) => (filters.difficulty ?? difficulty.toUpperCase()) === difficulty.toUpperCase(),
    );
    return { questionList: { totalNum: listed.length, data: listed.slice(skip, skip + limit) } };
  };
  const server = createServer(async (request, response) => {
    mock.requests++;
    const status = mock.refusals.shift();
    if (status === -1) return request.socket.destroy();
    const refusal = { "retry-after": mock.retryAfter, location: mock.location };
    if (status) return response.writeHead(status, refusal).end("<html>One moment</html>");
    const { url: path, headers } = request;
    if (path.endsWith("/submit/")) {
      const count = mock.submissions.push({ path, headers, at: Date.now(), body: await json(request) });
      return response.end(JSON.stringify(mock.receipt ?? { submission_id: 700 + count }));
    }
    if (path.endsWith("/check/"))
      return response.end(JSON.stringify(mock.checks.length > 1 ? mock.checks.shift() : mock.checks[0]));
    if (request.method === "POST")
      return response.end(JSON.stringify({ data: answer((await json(request)).variables, headers.cookie) }));
    const pairs = questions.map((entry) => ({
      stat: { frontend_question_id: Number(entry.questionFrontendId), question__title_slug: entry.titleSlug },
    }));
    response.end(JSON.stringify({ stat_status_pairs: pairs }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  mock.url = `http://127.0.0.1:${server.address().port}`;
  vi.stubEnv("TDD_PAIR_LEETCODE_URL", mock.url);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return mock;
}
