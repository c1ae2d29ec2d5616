import type { Entry } from "../../engine/events.ts";
import type { Journal } from "../../engine/journal.ts";
import { layoutOf } from "../../exercise/problem/layout.ts";
import { checkpointResult, hintLevelOf } from "../../modes/coach/ladders.ts";
import { allLessons, coachState, type Lesson } from "../../modes/coach/state.ts";
import { coachMoment, type Moment, ownName, pairMoment } from "./moments.ts";

export interface Chapter {
  id: string;
  /** What the navigation calls it. */
  short: string;
  heading: string;
  title: string;
  kind: "red-green" | "confirming" | "open" | "closing";
  tags: string[];
  moments: Moment[];
}

const CHECKPOINT_TAGS = { PASS: "checkpoint passed", FAIL: "checkpoint missed", SKIP: false } as const;

/** A checkpoint answer is also recorded as heard, and a hint as said. Each is shown once. */
function isEcho(entry: Entry, index: number, entries: Entry[]): boolean {
  const previous = entries[index - 1];
  if (entry.type === "said") return previous?.type === "hint" && entry.text.endsWith(previous.text);
  if (entry.type !== "heard") return false;
  const outcome = entries.slice(index + 1).find(({ type }) => ["checkpoint", "explained", "handled"].includes(type));
  return outcome?.type === "checkpoint" || outcome?.type === "explained";
}

function momentsOf({ state }: Journal, entries: Entry[]): Moment[] {
  const { subject } = state.start;
  if (subject.kind !== "coach") return entries.flatMap((entry) => pairMoment(entry) ?? []);
  const paths = Object.values(layoutOf(subject.problem));
  return entries
    .filter((entry, index) => !isEcho(entry, index, entries))
    .flatMap((entry) => coachMoment(entry, paths) ?? []);
}

function tagsOf(entries: Entry[], lesson: Lesson | undefined): string[] {
  const blocked = entries.filter(({ type }) => type === "blocked").length;
  return [
    lesson?.level !== undefined && `ownership L${lesson.level}`,
    lesson !== undefined && CHECKPOINT_TAGS[checkpointResult(lesson)],
    lesson !== undefined && hintLevelOf(lesson) > 0 && `hint level ${hintLevelOf(lesson)}`,
    blocked > 0 && `${blocked} blocked`,
  ].filter((tag) => tag !== false);
}

/** A cycle ends with the commit of its test. The last group holds whatever followed the last such commit. */
function byCycle(entries: Entry[]): Entry[][] {
  const groups: Entry[][] = [[]];
  let testIsOpen = false;
  for (const entry of entries) {
    groups.at(-1)?.push(entry);
    if (entry.type === "red") testIsOpen = true;
    if (entry.type === "ruled" && entry.withdrawn) testIsOpen = false;
    if (entry.type === "committed" && testIsOpen) {
      groups.push([]);
      testIsOpen = false;
    }
  }
  return groups;
}

export function chaptersOf(journal: Journal): Chapter[] {
  const { cycles, cycle: open, stage, start } = journal.state;
  const lessons = start.subject.kind === "coach" ? allLessons(coachState(journal.entries)) : [];
  const chapters = byCycle(journal.entries).map((entries, index): Chapter => {
    const content = { tags: tagsOf(entries, lessons[index]), moments: momentsOf(journal, entries) };
    const done = cycles[index];
    if (!done && !open && stage !== "red") {
      return {
        ...content,
        id: "closing",
        short: "End",
        heading: "Closing",
        title: "Checks and wrap-up",
        kind: "closing",
      };
    }
    const number = String(index + 1);
    const title = ownName((done ?? open)?.test.name ?? "No test yet");
    const kind = done ? (done.confirming ? "confirming" : "red-green") : "open";
    const tags = [kind === "open" ? "unfinished" : kind, ...content.tags];
    return { ...content, tags, id: `cycle-${number}`, short: number, heading: `Cycle ${number}`, title, kind };
  });
  return chapters.filter(({ moments }) => moments.length > 0);
}
