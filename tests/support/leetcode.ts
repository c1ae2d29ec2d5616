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

/** Serves these questions on this machine. Each status put in `refusals` answers one request. */
export async function mockLeetCode(questions = [question()]) {
  const mock = { url: "", requests: 0, refusals: [] as number[] };
  const answer = ({ titleSlug, skip, limit, filters }) => {
    if (titleSlug) return { question: questions.find((entry) => entry.titleSlug === titleSlug) ?? null };
    const listed = questions.filter(
      ({ difficulty }) => (filters.difficulty ?? difficulty.toUpperCase()) === difficulty.toUpperCase(),
    );
    return { questionList: { totalNum: listed.length, data: listed.slice(skip, skip + limit) } };
  };
  const server = createServer(async (request, response) => {
    mock.requests++;
    const status = mock.refusals.shift();
    if (status) return response.writeHead(status, { "retry-after": "0" }).end("<html>One moment</html>");
    if (request.method === "POST")
      return response.end(JSON.stringify({ data: answer((await json(request)).variables) }));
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
