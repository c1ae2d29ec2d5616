import { ownName } from "../../../enforcer/runners/summary.ts";
import { firstLine } from "../../../enforcer/text.ts";
import { titleOf } from "../../../roles/card.ts";
import type { EventOf } from "../../engine/events.ts";
import type { Verdict } from "../../modes/coach/events.ts";
import { CHECKPOINT_QUESTION, CLOSING_QUESTION } from "../../modes/coach/questions.ts";
import type { AnyEntry } from "../../modes/registry.ts";
import { UNANSWERED } from "../wording.ts";
import type { Listing } from "./listings.ts";
import { htmlOf, htmlOfLine } from "./markdown.ts";

/** One item on a cycle's timeline. Every string in it but `html` and `question` is plain text. */
export interface Moment {
  tone: "plain" | "note" | "learner" | "coach" | "good" | "bad" | "warning";
  label: string;
  /** What `text` answers. */
  question?: string;
  text?: string;
  html?: string;
  /** What a program printed. */
  output?: string;
  folded?: { summary: string; html: string };
  listings?: Listing[];
}

const VERDICTS: Record<Verdict, [Moment["tone"], string]> = {
  right: ["good", "right"],
  partly: ["warning", "partly right"],
  wrong: ["bad", "not right"],
  unjudged: ["plain", "not judged"],
};

const QUESTIONS = {
  checkpoint: ["Checkpoint", CHECKPOINT_QUESTION],
  explained: ["Explanation", CLOSING_QUESTION],
  "followed-up": ["Follow-up", undefined],
} as const;

function testMoment({ confirming, kind, test, evidence }: EventOf<"red">): Moment {
  if (kind) return { tone: "plain", label: `No failing test (${kind})`, text: test.name };
  const text = ownName(test.name);
  if (confirming) return { tone: "good", label: "Confirming test", text };
  return { tone: "bad", label: "Red: the new test fails", text, output: evidence };
}

function sharedMoment(entry: AnyEntry): Moment | undefined {
  switch (entry.type) {
    case "red":
      return testMoment(entry);
    case "green":
      return { tone: "good", label: "Green", text: "All tests pass." };
    case "ruled":
      return { tone: "warning", label: entry.withdrawn ? "Test withdrawn" : "The test stands", text: entry.reason };
    case "committed":
      return { tone: "plain", label: `Commit ${entry.commit.slice(0, 7)}`, text: entry.subject };
    case "done-refused":
      return { tone: "warning", label: "Not done yet", text: entry.unmet.join("\n") };
    case "done":
      return { tone: "good", label: "Done", text: "The completion criteria are met." };
    case "stopped":
      return { tone: "plain", label: "Stopped", text: entry.reason };
    case "resumed":
      return { tone: "plain", label: "Resumed", text: `${entry.at.slice(0, 16).replace("T", " ")} UTC` };
    case "closed":
      return { tone: "plain", label: "Closed", text: entry.reason };
    default:
      return undefined;
  }
}

/** What passed between the roles, for a session without a learner. */
export function pairMoment(entry: AnyEntry): Moment | undefined {
  switch (entry.type) {
    case "red":
      return { ...testMoment(entry), output: entry.evidence };
    case "green":
      return { tone: "good", label: "Green", text: entry.approach || "All tests pass." };
    case "blocked":
      return {
        tone: "warning",
        label: "Blocked write",
        text: `The ${titleOf(entry.role)} may not write ${entry.path}`,
      };
    case "undone":
      return { tone: "warning", label: "Undone", text: `${entry.paths.join(", ")} (${entry.reason})` };
    case "rejected":
      return {
        tone: "warning",
        label: `Rejected: ${titleOf(entry.role)}`,
        text: entry.cause,
        output: entry.fault === entry.cause ? undefined : entry.fault,
      };
    case "edit-undone":
      return { tone: "warning", label: "The edit that was undone", output: entry.patch };
    case "test-dropped":
      return { tone: "warning", label: `Left out: ${entry.name}`, text: entry.fault };
    case "needs-user":
      return { tone: "warning", label: `Blocked: ${titleOf(entry.role)}`, text: entry.reason };
    case "researched": {
      const folded = { summary: "Findings", html: htmlOf(entry.findings) };
      return { tone: "plain", label: "Research", text: entry.question, folded };
    }
    case "disputed":
      return { tone: "warning", label: "Dispute", text: entry.reason };
    case "refactored":
      if (!entry.kept) return { tone: "warning", label: "Refactor undone", text: entry.reason };
      return { tone: "good", label: "Refactor", text: "Still green." };
    default:
      return sharedMoment(entry);
  }
}

/** Only what the learner has seen. `knownPaths` may be named; any other path is a model's unchecked text. */
export function learnerMoment(entry: AnyEntry, knownPaths: string[], isInterview = false): Moment | undefined {
  switch (entry.type) {
    case "heard":
      // A prompt's later lines say what else can be typed.
      return {
        tone: "learner",
        label: "You",
        question: entry.prompt && htmlOfLine(firstLine(entry.prompt)),
        text: entry.text,
      };
    case "said":
      if (entry.by === "coach") return { tone: "coach", label: "Coach", html: htmlOf(entry.text) };
      if (entry.isMarkdown) return { tone: "plain", label: "tdd-pair", html: htmlOf(entry.text) };
      return { tone: "note", label: "tdd-pair", text: entry.text };
    case "hint": {
      const label = entry.cause === "mini-lesson" ? "Mini-lesson" : `Level ${entry.level} hint`;
      return { tone: "warning", label: entry.todo ? `${label}, TODO ${entry.todo}` : label, html: htmlOf(entry.text) };
    }
    case "checkpoint":
    case "explained":
    case "followed-up": {
      const [tone, verdict] = VERDICTS[entry.verdict];
      const [usualName, usual] = QUESTIONS[entry.type];
      const asked = entry.question ?? usual;
      const name = isInterview && entry.type === "checkpoint" && asked !== usual ? "Plan" : usualName;
      const exchange = { question: asked && htmlOfLine(asked), text: entry.answer };
      if (entry.passed) return { ...exchange, tone: "warning", label: name, html: htmlOf(UNANSWERED) };
      return { ...exchange, tone, label: `${name}: ${verdict}` };
    }
    case "attempt": {
      if (entry.passed) return undefined;
      // Without a failing test, the results say whether the code did not load or failed verification.
      const text = entry.failing ? ownName(entry.failing) : entry.results ? undefined : "The code did not run.";
      return { tone: "bad", label: "Attempt failed", text, output: entry.results };
    }
    case "gave-up":
      return { tone: "warning", label: "Gave up", text: "You ended the attempt here." };
    case "worked-solution":
      return { tone: "coach", label: "Worked solution", html: htmlOf(entry.text) };
    case "blocked": {
      const path = knownPaths.includes(entry.path) ? entry.path : "outside its scope";
      return { tone: "warning", label: "Blocked write", text: `The ${titleOf(entry.role)} may not write ${path}` };
    }
    default:
      return sharedMoment(entry);
  }
}

/** Practice asks no questions, and no commit follows a passing attempt, so the attempt itself shows the code. */
export function practiceMoment(entry: AnyEntry): Moment | undefined {
  if (entry.type === "attempt" && entry.passed) return { tone: "good", label: "Attempt passed" };
  return learnerMoment(entry.type === "heard" ? { ...entry, prompt: undefined } : entry, []);
}
