import { describe, expect, it } from "vitest";
import {
  CHECKPOINT_QUESTION,
  CLOSING_QUESTION,
  PLAN_QUESTION,
} from "../../../../orchestrator/modes/coach/questions.ts";
import { chaptersOf } from "../../../../orchestrator/reports/page/chapters.ts";
import { htmlOf } from "../../../../orchestrator/reports/page/markdown.ts";
import { outcomeOf } from "../../../../orchestrator/reports/page/outcome.ts";
import { renderReport } from "../../../../orchestrator/reports/page/page.ts";
import { diffsOf, textAfter } from "../../../../orchestrator/reports/page/patch.ts";
import { renderProgress } from "../../../../orchestrator/reports/page/progress-page.ts";
import { readHistory } from "../../../../orchestrator/reports/progress/history.ts";
import { progressOf } from "../../../../orchestrator/reports/progress/progress.ts";
import { SOLUTION } from "../../../support/gaps.ts";
import { finished, journalOf, red } from "../progress/journals.ts";
import { coachSession, fixture, heard, note, practiceSession, RESULTS, SUITE, WRONG } from "./sessions.ts";

const wholeFiles = ({ listings }) =>
  listings.filter(({ isWhole }) => isWhole).map(({ lines }) => lines.map(({ text }) => `${text}\n`).join(""));
const momentsOf = async (journal) => (await chaptersOf(journal)).flatMap(({ moments }) => moments);
const commitsOf = async (journal) => (await momentsOf(journal)).filter(({ label }) => label.startsWith("Commit"));
const times = (page, text) => page.split(text).length - 1;
const GIVING_UP = [
  { type: "gave-up" },
  { type: "worked-solution", text: "```ts\nreturn 7;\n```" },
  { type: "written-up", text: "# Summary\n\n<!-- tdd-pair: not solved -->\n", notes: [] },
  { type: "closed", reason: "You gave up." },
];

describe("a step", () => {
  it("shows both files and the results at a failed attempt, and both files at each commit", async () => {
    const journal = coachSession();
    const failed = (await momentsOf(journal)).find(({ label }) => label === "Attempt failed");
    expect([failed.output, ...wholeFiles(failed)]).toEqual([RESULTS, WRONG, SUITE]);
    expect((await commitsOf(journal)).map(wholeFiles)).toEqual(Array(2).fill([SOLUTION, SUITE]));
  });

  it("shows results, hints and answers once", async () => {
    const page = await renderReport(coachSession());
    for (const text of [
      "Not implemented",
      "Expected: 7",
      "Not true yet",
      "<strong>keep</strong>",
      "keeping the best gap",
    ])
      expect(times(page, text), text).toBe(1);
    expect(page).not.toContain("expected 0 to be 5");
  });

  it("has the question with each answer", async () => {
    const asked = (await momentsOf(coachSession())).filter(({ question }) => question);
    expect(asked.map(({ question, text }) => [question, text])).toEqual([
      ["Type an input and the output that you expect.", "[0,1,8,9] gives 7"],
      [CHECKPOINT_QUESTION, "One pass, keeping the best gap."],
      ["Write your code.", "continue"],
      [CLOSING_QUESTION, "O(n) time, O(1) space"],
      ["What if the posts are unsorted?", "Sort them first."],
    ]);
  });

  it.each(["format-1/solve", "format-2/solve", "format-2/test-list", "format-1/coach"])(
    "rebuilds both files at every commit of %s",
    async (name) => {
      const journal = fixture(name);
      const commits = (await commitsOf(journal)).map(wholeFiles);
      expect(commits.map(({ length }) => length)).toEqual(commits.map(() => 2));
      const { files } = journal.entries.find(({ type }) => type === "wrap-up-started");
      expect(commits.at(-1)).toEqual(Object.values(files));
    },
  );

  it("says so where the journal holds no code", async () => {
    const [first] = await commitsOf(fixture("format-2/full-depth"));
    expect(first.text).toContain("The journal holds no diff for it.");
  });

  it("takes an older journal's results from the note after the attempt", async () => {
    const failed = (await momentsOf(fixture("format-1/coach"))).find(({ label }) => label === "Attempt failed");
    expect(failed.output).toContain("Error: Not implemented");
  });

  it("applies a patch that has lost its last blank line, and guesses no file that it has not seen", () => {
    const [diff] = diffsOf("diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n-one\n+two\n three");
    expect(textAfter(diff, "one\nthree\n\nfour\n")).toBe("two\nthree\n\nfour\n");
    expect([textAfter(diff, undefined), textAfter(diff, "other\n")]).toEqual([undefined, undefined]);
  });

  it("is an attempt in practice", async () => {
    const passed = { type: "attempt", code: SOLUTION, passed: true };
    const journal = practiceSession(heard("continue"), passed, note("1 passed"), { type: "done" }, { type: "solved" });
    const [first, second, last] = await chaptersOf(journal);
    expect([first.title, second.title, last.kind]).toEqual(["Failed: in the middle", "Passed", "closing"]);
    expect(wholeFiles(first.moments.at(-1))).toEqual([WRONG, SUITE]);
    expect(second.moments.map(({ label }) => label)).toEqual([
      "You",
      "Level 1 hint",
      "You",
      "Attempt passed",
      "tdd-pair",
    ]);
    expect(outcomeOf(journal.state).verdict).toBe("Solved, not verified");
  });
});

describe("a learner's page", () => {
  it("puts the question above the answer, with its code and without the list of commands", async () => {
    const page = await renderReport(journalOf([heard("why?", "Type `continue`.\nAlso: hint, quit.")]));
    expect(page).toMatch(/>Question<\/b> <p[^>]*>Type <code>continue<\/code>\.<\/p><\/li>\s*<li class="learner">/);
    expect(page).not.toContain("Also:");
  });

  it("says that a question stayed unanswered", async () => {
    const [moment] = await momentsOf(
      journalOf([{ type: "explained", answer: "give up", verdict: "wrong", passed: true }]),
    );
    expect(moment).toMatchObject({ label: "Explanation", html: "<p>That question stays unanswered.</p>\n" });
  });

  it("says why each attempt failed", async () => {
    const failed = { type: "attempt", code: WRONG, passed: false };
    const wrong = { type: "verification", result: { status: "wrong", args: [], expected: 1, actual: 2 } };
    const slow = { type: "verification", result: { status: "slow", limitMs: 1, detail: "" } };
    const chapters = await chaptersOf(journalOf([wrong, failed, slow, failed, failed], { kind: "practice" }));
    expect(chapters.map(({ title }) => title)).toEqual([
      "Failed: a wrong answer on another input",
      "Failed: no answer in time on a large input",
      "Failed: another check",
    ]);
  });

  it("hides the write-up's marks, and has pi's commands when written from pi", async () => {
    const page = await renderReport(fixture("format-2/practice"), "/");
    expect(page).not.toContain("tdd-pair depth");
    expect(page).toContain("<code>/tdd-pair next</code>");
  });

  it("calls an interview one, and its checkpoint a plan", async () => {
    const plan = { type: "checkpoint", question: PLAN_QUESTION, answer: "One pass.", verdict: "right" };
    const page = await renderReport(journalOf([plan], { interview: true }));
    for (const text of ["Mock interview", "Plan: right", "plan passed"]) expect(page).toContain(text);
    expect(page).not.toMatch(/Coach session|invariant/);
  });

  it("of progress names interviews, and words ratings unlike difficulties", async () => {
    finished({ interview: true, hint: 2, pattern: "Union find" });
    const history = await readHistory();
    const page = renderProgress(progressOf(history, new Date()), history, new Date(), "/");
    for (const text of [">interview<", "1 took effort", "<code>/tdd-pair review"]) expect(page).toContain(text);
    expect(page).not.toMatch(/\bHard\b|<code>tdd-pair/);
  });
});

describe("the outcome", () => {
  it("of giving up is not solved, with the worked solution after the unfinished cycle", async () => {
    const journal = journalOf([red("one gap"), heard("give up"), ...GIVING_UP]);
    const [open, closing] = await chaptersOf(journal);
    expect([open.kind, closing.moments[0].label]).toEqual(["open", "Worked solution"]);
    for (const givenUp of [journal, practiceSession(...GIVING_UP)]) {
      const page = await renderReport(givenUp);
      expect(page).toContain("<h2>Not solved</h2>");
      expect(page).toContain('<code class="language-ts">return 7;');
      expect(page).not.toMatch(/tdd-pair resume|tdd-pair: not solved/);
    }
  });

  it("of a paused session says how to go on", () => {
    const outcome = outcomeOf(fixture("format-2/coach").state);
    expect(outcome).toMatchObject({ verdict: "Not finished", steps: [{ command: "tdd-pair resume" }] });
  });

  it("of an older debrief is followed by the debrief itself", async () => {
    const page = await renderReport(fixture("format-1/coach"));
    expect(page.slice(0, page.indexOf('class="figures"'))).toContain("<strong>Recommended next steps</strong>");
  });
});

it("links Markdown to web addresses only, and loads nothing", () => {
  for (const target of ["javascript:alert(1)", "JaVa&#x53;cript:alert(1)", "data:text/html,a", "file:///a", "//a/b"])
    expect(htmlOf(`[a](${target}) <${target}> ![a](${target})`), target).not.toMatch(/<a|<img/);
  expect(htmlOf("![a](https://example.com/a.png) <b>")).toBe(
    '<p>!<a href="https://example.com/a.png" rel="noreferrer">a</a> &lt;b&gt;</p>\n',
  );
});
