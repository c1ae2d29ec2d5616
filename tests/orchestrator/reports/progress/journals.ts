// Journals with scripted events, written through the real Journal on a chosen day.
import { vi } from "vitest";
import { Journal } from "../../../../orchestrator/engine/journal.ts";
import { layoutOf } from "../../../../orchestrator/exercise/problem/layout.ts";
import { parseProblem } from "../../../../orchestrator/exercise/problem/parse.ts";
import { CATEGORIES } from "../../../../orchestrator/modes/coach/events.ts";
import { coachMode } from "../../../../orchestrator/modes/coach/mode.ts";
import { practiceMode } from "../../../../orchestrator/modes/practice/mode.ts";
import { solveMode } from "../../../../orchestrator/modes/solve/mode.ts";
import { folder } from "../../../support/folders.ts";
import { STATEMENT } from "../../../support/gaps.ts";

export const scoresOf = (score) => Object.fromEntries(CATEGORIES.map((category) => [category, score]));

export function red(name, confirming = false) {
  const test = { file: "widest-gap.test.ts", name: `widestGap > ${name}` };
  return { type: "red", confirming, test, required: [], evidence: "expected 0 to be 5", handoff: "", next: "red" };
}

export function journalOf(
  events,
  { root = folder(), kind = "coach", day = "2020-01-01", interview = false, ...changes } = {},
) {
  const problem = { ...parseProblem(STATEMENT), ...changes };
  const { dir, branch } = layoutOf(problem);
  vi.setSystemTime(new Date(day));
  try {
    const journal = Journal.create(root, { coach: coachMode, practice: practiceMode, solve: solveMode }[kind], {
      subject: { problem, ...(interview && { interview }) },
      title: problem.title,
      dir,
      branch,
    });
    journal.record({ type: "prepared" }, ...events);
    return journal;
  } finally {
    vi.useRealTimers();
  }
}

export function finished({ score = 4, hint = 0, verdict = "right", pattern = "Linear scan", ...options } = {}) {
  const events = [
    red("one gap"),
    { type: "checkpoint", answer: "One pass.", verdict },
    ...(hint ? [{ type: "hint", level: hint, cause: "hint", text: "Look again." }] : []),
    { type: "committed", commit: "abc1234", subject: "learn: cycle 1 - one gap" },
    { type: "debrief", scores: scoresOf(score), pattern },
    { type: "solved" },
  ];
  return journalOf(events, options);
}

export const GIVING_UP = [{ type: "gave-up" }, { type: "closed", reason: "You gave up." }];

export function practised({ hint = 0, failures = 0, gaveUp = false, ...options } = {}) {
  const events = [
    ...(hint ? [{ type: "hint", level: hint, cause: "hint", text: "Look again." }] : []),
    ...Array.from({ length: failures }, () => ({ type: "attempt", code: "", passed: false })),
    ...(gaveUp ? GIVING_UP : [{ type: "solved" }]),
  ];
  return journalOf(events, { kind: "practice", ...options });
}
