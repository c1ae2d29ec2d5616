import { ownName } from "../../../enforcer/runners/summary.ts";
import { loadLanguage } from "../../../languages/registry.ts";
import { filesOf } from "../../exercise/problem/layout.ts";
import { checkpointResult, hintLevelOf } from "../../modes/coach/ladders.ts";
import { allLessons, type CoachState, type Lesson } from "../../modes/coach/state.ts";
import type { AnyEntry, AnyJournal } from "../../modes/registry.ts";
import { coachMoment, type Moment, pairMoment } from "./moments.ts";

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
function isEcho(entry: AnyEntry, index: number, entries: AnyEntry[]): boolean {
  const previous = entries[index - 1];
  if (entry.type === "said") return previous?.type === "hint" && entry.text.endsWith(previous.text);
  if (entry.type !== "heard") return false;
  const outcome = entries.slice(index + 1).find(({ type }) => ["checkpoint", "explained", "handled"].includes(type));
  return outcome?.type === "checkpoint" || outcome?.type === "explained";
}

/** The files that a coach session's roles could name. */
async function knownPaths({ problem, language }: CoachState): Promise<string[]> {
  return Object.values(filesOf(problem, await loadLanguage(language)));
}

function coachMoments(entries: AnyEntry[], paths: string[]): Moment[] {
  return entries
    .filter((entry, index) => !isEcho(entry, index, entries))
    .flatMap((entry) => coachMoment(entry, paths) ?? []);
}

function tagsOf(entries: AnyEntry[], lesson: Lesson | undefined): string[] {
  const blocked = entries.filter(({ type }) => type === "blocked").length;
  return [
    lesson?.level !== undefined && `ownership L${lesson.level}`,
    lesson !== undefined && CHECKPOINT_TAGS[checkpointResult(lesson)],
    lesson !== undefined && hintLevelOf(lesson) > 0 && `hint level ${hintLevelOf(lesson)}`,
    blocked > 0 && `${blocked} blocked`,
  ].filter((tag) => tag !== false);
}

/** A cycle ends with the commit of its test. The last group holds whatever followed the last such commit. */
function byCycle(entries: AnyEntry[]): AnyEntry[][] {
  const groups: AnyEntry[][] = [[]];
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

export async function chaptersOf({ state, entries: all }: AnyJournal): Promise<Chapter[]> {
  const { cycles, cycle: open, stage } = state;
  const lessons = state.mode === "coach" ? allLessons(state) : [];
  const paths = state.mode === "coach" ? await knownPaths(state) : undefined;
  const chapters = byCycle(all).map((entries, index): Chapter => {
    const moments = paths ? coachMoments(entries, paths) : entries.flatMap((entry) => pairMoment(entry) ?? []);
    const content = { tags: tagsOf(entries, lessons[index]), moments };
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
