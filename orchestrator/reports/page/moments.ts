import { ownName } from "../../../enforcer/runners/summary.ts";
import { titleOf } from "../../../roles/card.ts";
import type { EventOf } from "../../engine/events.ts";
import type { Verdict } from "../../modes/coach/events.ts";
import type { AnyEntry } from "../../modes/registry.ts";
import { diffsOf, type FileDiff } from "./patch.ts";

/** One item on a cycle's timeline. Every string in it is plain text. */
export interface Moment {
  tone: "plain" | "note" | "learner" | "coach" | "good" | "bad" | "warning";
  label: string;
  text?: string;
  folded?: { summary: string; text: string };
  files?: FileDiff[];
}

const VERDICTS: Record<Verdict, [Moment["tone"], string]> = {
  right: ["good", "right"],
  partly: ["warning", "partly right"],
  wrong: ["bad", "wrong"],
  unjudged: ["plain", "not judged"],
};

function testMoment({ confirming, kind, test }: EventOf<"red">): Moment {
  if (kind) return { tone: "plain", label: `No failing test (${kind})`, text: test.name };
  const text = ownName(test.name);
  return confirming ? { tone: "plain", label: "Confirming test", text } : { tone: "bad", label: "Red", text };
}

function sharedMoment(entry: AnyEntry): Moment | undefined {
  switch (entry.type) {
    case "red":
      return testMoment(entry);
    case "green":
      return { tone: "good", label: "Green", text: "All tests pass." };
    case "ruled":
      return { tone: "warning", label: entry.withdrawn ? "Test withdrawn" : "The test stands", text: entry.reason };
    case "committed": {
      const text = entry.patch === undefined ? `${entry.subject}\nThe journal holds no diff for it.` : entry.subject;
      return { tone: "plain", label: `Commit ${entry.commit.slice(0, 7)}`, text, files: diffsOf(entry.patch ?? "") };
    }
    case "done-refused":
      return { tone: "warning", label: "Not done yet", text: entry.unmet.join("\n") };
    case "done":
      return { tone: "good", label: "Done", text: "The completion criteria are met." };
    case "stopped":
      return { tone: "plain", label: "Stopped", text: entry.reason };
    case "resumed":
      return { tone: "plain", label: "Resumed", text: `${entry.at.slice(0, 16).replace("T", " ")} UTC` };
    case "written-up":
      return { tone: "plain", label: "Write-up", folded: { summary: "Read it", text: entry.text } };
    default:
      return undefined;
  }
}

/** What passed between the roles, for a session without a learner. */
export function pairMoment(entry: AnyEntry): Moment | undefined {
  switch (entry.type) {
    case "red":
      return { ...testMoment(entry), folded: { summary: "Test output", text: entry.evidence } };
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
      return { tone: "warning", label: `Rejected: ${titleOf(entry.role)}`, text: entry.fault };
    case "test-dropped":
      return { tone: "warning", label: `Left out: ${entry.name}`, text: entry.fault };
    case "needs-user":
      return { tone: "warning", label: `Blocked: ${titleOf(entry.role)}`, text: entry.reason };
    case "researched": {
      const folded = { summary: "Findings", text: entry.findings };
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
export function coachMoment(entry: AnyEntry, knownPaths: string[]): Moment | undefined {
  switch (entry.type) {
    case "heard":
      return { tone: "learner", label: "Learner", text: entry.text };
    case "said":
      if (entry.by === "coach") return { tone: "coach", label: "Coach", text: entry.text };
      return { tone: "note", label: "tdd-pair", text: entry.text };
    case "hint": {
      const label = entry.cause === "mini-lesson" ? "Mini-lesson" : `Level ${entry.level} hint`;
      return { tone: "warning", label: entry.todo ? `${label}, TODO ${entry.todo}` : label, text: entry.text };
    }
    case "checkpoint":
    case "explained": {
      const [tone, verdict] = VERDICTS[entry.verdict];
      const question = entry.type === "checkpoint" ? "Checkpoint" : "Explanation";
      return { tone, label: `${question}: ${verdict}`, text: entry.answer };
    }
    case "attempt": {
      if (entry.passed) return undefined;
      const folded = { summary: "The code then", text: entry.code };
      return { tone: "bad", label: "Attempt failed", text: ownName(entry.failing ?? "The code did not run."), folded };
    }
    case "blocked": {
      const path = knownPaths.includes(entry.path) ? entry.path : "outside its scope";
      return { tone: "warning", label: "Blocked write", text: `The ${titleOf(entry.role)} may not write ${path}` };
    }
    default:
      return sharedMoment(entry);
  }
}
