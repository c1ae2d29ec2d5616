import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { chooseProblem } from "../../../../app/cli/choose-problem.ts";
import { chooseProblem as chooseInPi } from "../../../../app/pi/pair/choose-problem.ts";
import { stateHome } from "../../../../enforcer/state-folder.ts";
import { stubOf } from "../../../../languages/typescript/scaffold.ts";
import { loadForBatch } from "../../../../orchestrator/batch/daily.ts";
import { readList, withPlansListed } from "../../../../orchestrator/batch/sources.ts";
import { suggestProblems } from "../../../../orchestrator/exercise/problem/leetcode/suggest.ts";
import { loadProblem } from "../../../../orchestrator/exercise/problem/load.ts";
import { readmeOf } from "../../../../orchestrator/exercise/problem/readme.ts";
import { folder } from "../../../support/folders.ts";
import { mockLeetCode, question } from "../../../support/leetcode.ts";

const cwd = folder();
const fromFile = (text: string) => loadProblem("saved", { cwd: folder({ saved: text }) });
const saved = (fields) => fromFile(JSON.stringify(question(fields)));
const example = (input, output) => `<pre><b>Input:</b> ${input}\n<b>Output:</b> ${output}</pre>`;
const snippet = (code) => [{ langSlug: "typescript", code }];
const TALLEST = { number: 9100, slug: "tallest-stack", examples: [{ args: [[1, 4, 2]], expected: 4 }] };

describe("from the site", () => {
  it("finds a problem by slug, URL or public number, and asks once for each thing", async () => {
    const mock = await mockLeetCode();
    const url = "https://leetcode.com/problems/tallest-stack/solutions/1/?envType=daily#top";
    for (const source of ["tallest-stack", url, "leetcode.com/problems/tallest-stack", "9100", "09100"]) {
      expect(await loadProblem(source, { cwd })).toMatchObject(TALLEST);
    }
    expect(mock.requests).toBe(2);
    const cache = join(stateHome(), "leetcode");
    for (const file of readdirSync(cache)) writeFileSync(join(cache, file), '{"version":0}');
    expect(await loadProblem("tallest-stack", { cwd })).toMatchObject(TALLEST);
    expect(mock.requests).toBe(3);
  });

  it("asks nothing for a file, a missing path or another site", async () => {
    const mock = await mockLeetCode();
    const own = folder({ "tallest-stack": "# Mine\nInput: n = 1\nOutput: 2" });
    expect(await loadProblem("tallest-stack", { cwd: own })).toMatchObject({ title: "Mine" });
    await expect(loadProblem("./tallest-stack", { cwd })).rejects.toThrow(/file .* does not exist/);
    await expect(loadProblem(`${mock.url}/problems/a`, { cwd })).rejects.toThrow(/not the address of a LeetCode/);
    expect(mock.requests).toBe(0);
  });

  it("asks for the daily problem each time, unless a file has that name", async () => {
    const mock = await mockLeetCode([question(), question({ titleSlug: "next-day" })]);
    expect(await loadProblem("daily", { cwd })).toMatchObject(TALLEST);
    mock.daily = "next-day";
    expect(await loadProblem("daily", { cwd: folder({ "daily/notes.md": "" }) })).toMatchObject({ slug: "next-day" });
    const own = folder({ daily: "# Mine\nInput: n = 1\nOutput: 2" });
    expect(await loadProblem("daily", { cwd: own })).toMatchObject({ title: "Mine" });
    mock.daily = undefined;
    await expect(loadProblem("daily", { cwd })).rejects.toThrow("no daily problem");
  });

  it("keeps a batch on its daily problem until that is finished", async () => {
    const mock = await mockLeetCode([question(), question({ titleSlug: "next-day" })]);
    const place = { root: folder(), cwd };
    expect(await loadForBatch("daily", place, new Set())).toMatchObject(TALLEST);
    mock.daily = "next-day";
    expect(await loadForBatch("daily", place, new Set(["9100-tallest-stack"]))).toMatchObject(TALLEST);
    expect(await loadForBatch("daily", place, new Set(["0001-other"]))).toMatchObject({ slug: "next-day" });
  });

  it("lists a study plan's free problems in its place", async () => {
    const mock = await mockLeetCode(
      ["a", "b", "paid"].map((slug) => question({ titleSlug: slug, isPaidOnly: slug === "paid" })),
    );
    mock.plans = { "top-3": [["b", "paid"], ["a"]], gold: [["paid"]] };
    const plan = (slug: string) => `https://leetcode.com/studyplan/${slug}/?tab=list`;
    const skipped = [];
    const list = (...sources: string[]) => withPlansListed(sources, (text) => skipped.push(text));
    expect(await list("x.md", ...readList(plan("top-3")), "1")).toEqual([
      "x.md",
      "https://leetcode.com/problems/b/",
      "https://leetcode.com/problems/a/",
      "1",
    ]);
    expect(skipped).toEqual([expect.stringMatching(/^paid: .*Premium/)]);
    await expect(list(plan("nothing"))).rejects.toThrow("no study plan nothing");
    await expect(list(plan("gold"))).rejects.toThrow("no free problems");
    await expect(loadProblem(plan("top-3"), { cwd })).rejects.toThrow(
      "solve --list https://leetcode.com/studyplan/top-3/",
    );
  });

  it("tries again after a rate limit or a server fault", async () => {
    (await mockLeetCode()).refusals.push(429, 502);
    expect(await loadProblem("tallest-stack", { cwd })).toMatchObject(TALLEST);
  });

  it.each([
    ["paid", [], /Premium/, 1],
    ["query", [], /SQL/, 1],
    ["nothing", [], /no problem for nothing/, 1],
    ["9500", [], /no problem number 9500/, 1],
    ["paid", [403], /blocked/, 1],
    ["paid", [200], /a page in place of data/, 1],
    ["paid", [429, 429, 429], /limiting requests/, 3],
  ])("explains %s after %j, with the paste route", async (source, refusals, message, requests) => {
    const mock = await mockLeetCode([
      question({ titleSlug: "paid", isPaidOnly: true, content: null, codeSnippets: null }),
      question({ titleSlug: "query", categoryTitle: "Database", codeSnippets: [{ langSlug: "mysql", code: "" }] }),
    ]);
    mock.refusals.push(...refusals);
    const error = await loadProblem(source, { cwd }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "UserError", message: expect.stringMatching(message) });
    expect(error.hint).toContain("paste");
    expect(mock.requests).toBe(requests);
  });

  it("offers free, unsolved problems of a difficulty and topic, past the first page", async () => {
    const many = Array.from({ length: 120 }, (_, index) => question({ titleSlug: `p${index}` }));
    const others = [{ isPaidOnly: true }, { difficulty: "Hard" }, { topicTags: [] }].map(question);
    await mockLeetCode([...others, ...many]);
    const solved = new Set(many.slice(0, 118).map(({ titleSlug }) => titleSlug));
    const offers = await suggestProblems({ solved, difficulty: "easy", topic: "Hash Table" });
    expect(offers.map(({ slug }) => slug)).toEqual(["p118", "p119"]);
    await expect(suggestProblems({ solved, topic: "knitting" })).rejects.toThrow(
      /no unsolved free problem on knitting/,
    );
  });

  it("offers them in both front ends, whatever number a solved folder has", async () => {
    await mockLeetCode([question(), question({ questionFrontendId: "7", title: "Next", titleSlug: "next" })]);
    const root = folder({ "leetcode/easy/9500-tallest-stack/README.md": "" });
    await expect(chooseProblem(root)).rejects.toThrow(/ones:\n {2}7\. Next \(easy, Hash Table\)$/);
    const ctx = { hasUI: true, ui: { select: async (_title, options) => options[0] } };
    expect(await chooseInPi(ctx, root, new AbortController().signal)).toBe("https://leetcode.com/problems/next/");
  });
});

describe("from a file", () => {
  it.each(
    [{ data: { question: question() } }, { question: question() }, question(), [question()]].map((value) => [value]),
  )("reads a saved response: wrapping %#", async (response) =>
    expect(await fromFile(`\uFEFF${JSON.stringify(response, null, 2)}`)).toMatchObject(TALLEST),
  );

  it("reads HTML", async () => {
    const problem = await fromFile(
      `<h2><a href="/problems/x">9100. Tallest Stack</a></h2><h3>Hard</h3><hr>${question().content}`,
    );
    expect(problem).toMatchObject({ ...TALLEST, difficulty: "hard" });
    expect(problem.statement).toContain("- `1 <= stacks.length <= 10^5`");
  });

  it("reads pasted text, and says that an exponent may be lost", async () => {
    const problem = await fromFile(
      "9100. Tallest Stack\nSolved\nHard\nTopics\nCompanies\nFind it.\n\nExample 1:\n\nInput: stacks = [1,4,2]\nOutput: 4\n \n" +
        "Constraints:\n\n1 <= stacks.length <= 105\nSeen this question in a real interview before?\n1/5\nYes\nNo\n",
    );
    expect(problem).toMatchObject({
      ...TALLEST,
      difficulty: "hard",
      statement: expect.stringMatching(/^Find.*<= 105$/s),
    });
    expect(readmeOf(problem)).toContain("105 may mean 10^5");
  });

  it("takes the signature from a class pasted below the text", async () => {
    const { signature } = await fromFile(
      'Tally\nInput\n["Tally","add"]\n[[],[1]]\nOutput\n[null,1]\n\nclass Tally {\n    add(step: number): number {\n\n    }\n}\n',
    );
    expect(signature).toMatchObject({ methods: [{ name: "add", params: [{ name: "step" }] }] });
  });

  it.each([
    ["<p>The i<sup>th</sup> is x<sub>i</sub> * 2<sup>n - 1</sup> * y</p>", "The ith is x_i \\* 2^(n - 1) \\* y"],
    ["<p><strong>Note</strong></p><p>a<b>(b)</b>c &lt;d&gt; [e](f)</p>", "Note\n\na(b)c \\<d> \\[e\\](f)"],
    ['<img src="/a.png" alt=""><p>See <a href="/b">here</a>.</p>', "![Figure](https://leetcode.com/a.png)"],
    ["<table><tr><td>a|b</td><td></td></tr><tr><td>1</td></tr></table>", "| a\\|b | |\n| --- | --- |\n| 1 | |"],
    ["<ol><li>One<pre>\ta</pre></li><li>Two<ul><li><code><b>x</b>`</code></li></ul></li></ol>", "   - `` x` ``"],
  ])("writes %s as Markdown that needs no rule turned off", async (html, markdown) => {
    const readme = readmeOf(await saved({ content: html + question().content }));
    expect(readme).toContain(markdown);
    expect(readme).not.toContain("markdownlint");
  });

  it.each([
    [example("n = 00000000000000000000000000000101", "5 (101)"), [5], 5],
    [example("a = [1,1]", "1, a = [1,_]"), [[1, 1]], "1, a = [1,_]"],
    [example("head = [1], pos = -1", "no loop"), [[1], -1], "no loop"],
    [
      '<div class="example-block"><p><strong>Input:</strong> <span class="example-io">s = &quot;a   *b&quot;</span></p>' +
        '<p><strong>Output:</strong> <span class="example-io">1</span></p><p><strong>Explanation:</strong></p></div>',
      ["a   *b"],
      1,
    ],
  ])("reads the example %s", async (content, args, expected) => {
    expect((await saved({ content })).examples).toEqual([{ args, expected }]);
  });

  it("declares what the snippet's comments describe, and both functions of a pair", async () => {
    const code = `/**\n * class _Node {\n *     val: number\n *     children: _Node[]\n *     constructor() { evil() }\n * }\n */
function encode(root: _Node | null): string {};\nfunction decode(text: string): _Node | null {};`;
    const stub = stubOf(await saved({ codeSnippets: snippet(code) }));
    expect(stub).toContain("constructor(val: number = 0, children: _Node[] = [])");
    expect(stub).toContain("export function decode(text: string)");
    expect(stub).not.toContain("evil");
  });
});
