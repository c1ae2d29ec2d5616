// Journals with scripted events, for the pages.
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../support/folders.ts";
import { SOLUTION, suite, test } from "../../../support/gaps.ts";
import { readJournal } from "../../../support/journals.ts";
import { finished, journalOf, red, scoresOf } from "../progress/journals.ts";

export const fixture = (name) => readJournal(join(PACKAGE_ROOT, `tests/fixtures/journals/${name}.jsonl`));
export const note = (text) => ({ type: "said", by: "orchestrator", text });
export const heard = (text, prompt?) => ({ type: "heard", text, prompt });

export const WRONG = `export function widestGap(posts: number[]): number {
  if (posts.length > 1) {
    return Math.min(...posts.slice(1).map((position, index) => position - posts[index]));
  }
  return 0;
}
`;
export const SUITE = suite(test(["the gap in the middle is the widest", [0, 1, 8, 9], 7]));
export const RESULTS = "0 passed, 1 failed\n\nFAIL the gap in the middle is the widest\nExpected: 7\nActual: 1";
const FAILED = [
  { type: "attempt", code: WRONG, passed: false, failing: "Widest Gap > in the middle", results: RESULTS },
];
const DEBRIEF = `# Interview Debrief: Widest Gap

## Session Progression

| Cycle | Test | Ownership | Hint level | Checkpoint | Time | Notes |
| --- | --- | --- | --- | --- | --- | --- |
| 1 | the gap in the middle is the widest | L1 | 1 | PASS | 4 min 2 s | failed attempts: 1 |
| 2 | negative positions | L3 | 0 | SKIP | 20 s | passed at once |
`;

/** One cycle with a failure and a hint, and then `ahead` confirming ones. */
export function coachSession(ahead = 1) {
  const confirming = Array.from({ length: ahead }, (_, index) => [
    { type: "test-owned", level: 3, contribution: "authored full `it()` block" },
    red(`case ${index + 1}`, true),
    { type: "committed", commit: "def5678", subject: `learn: cycle ${index + 2}`, patch: "" },
  ]);
  const passed = { status: "passed", depth: "full", samples: 300, fullRange: 40, largest: 1, largestMs: 3 };
  return journalOf([
    heard("[0,1,8,9] gives 7", "Type an input and the output that you expect."),
    { type: "suite-agreed", suite: SUITE },
    { type: "test-owned", level: 1, contribution: "proposed case/output" },
    red("the gap in the middle is the widest"),
    note("0 passed, 1 failed\n\nError: Not implemented"),
    heard("One pass, keeping the best gap.", "Answer here."),
    { type: "checkpoint", answer: "One pass, keeping the best gap.", verdict: "right" },
    heard("continue", "Write your code."),
    ...FAILED,
    note(`${RESULTS}\nNot true yet: TODO 1.`),
    { type: "hint", level: 1, cause: "failure", todo: 1, text: "Which gap does `Math.min` **keep**?" },
    { type: "said", by: "coach", text: "Level 1 hint for TODO 1: Which gap does `Math.min` **keep**?" },
    heard("feedback", "Write your code."),
    { type: "feedback", code: WRONG, scores: scoresOf(2) },
    heard("continue", "Write your code."),
    { type: "attempt", code: SOLUTION, passed: true },
    { type: "green", snapshot: "", handoff: "", approach: "", next: "red" },
    { type: "committed", commit: "abc1234", subject: "learn: cycle 1" },
    ...confirming.flat(),
    { type: "verification", result: passed },
    heard("O(n) time, O(1) space"),
    { type: "explained", answer: "O(n) time, O(1) space", verdict: "right" },
    heard("Sort them first."),
    { type: "followed-up", question: "What if the posts are unsorted?", answer: "Sort them first.", verdict: "partly" },
    { type: "done" },
    {
      type: "debrief",
      scores: scoresOf(4),
      decision: "Lean Hire",
      reason: "You found the **single pass** alone, and fixed one bug after a question.",
      nextSteps: "- Trace one input by hand before `continue`.\n- Try a problem with two pointers.",
    },
    { type: "written-up", text: DEBRIEF, notes: [] },
    { type: "solved" },
  ]);
}

export function practiceSession(...ending) {
  const events = [
    heard("continue", "[3 s] Write your code."),
    { ...FAILED[0], suite: SUITE },
    note(RESULTS),
    heard("hint", "[9 s] Write your code."),
    { type: "hint", level: 1, cause: "hint", text: "Which gap *matters*?" },
    { ...note("Hint 1 of 3: Which gap *matters*?"), isMarkdown: true },
    ...ending,
  ];
  return journalOf(events, { kind: "practice" });
}

/** Six sessions with rising scores, in January 2020, so that all their reviews are due. */
export function sixSessions(title = "Widest Gap") {
  const patterns = ["two pointers", "hash map", "two pointers", "binary search", "hash map", "hash map"];
  for (const [index, score] of [2, 3, 3, 4, 4, 5].entries()) {
    const problem = { slug: `widest-gap-${index}`, title: `${title} ${index + 1}` };
    finished({ ...problem, score, hint: score < 4 ? 2 : 0, pattern: patterns[index], day: `2020-01-1${index}T12:00Z` });
  }
}
