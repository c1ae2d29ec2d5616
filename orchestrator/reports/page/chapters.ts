import { ownName } from "../../../enforcer/runners/summary.ts";
import { type Files, filesNamed } from "../../exercise/problem/layout.ts";
import { checkpointResult, hintLevelOf } from "../../modes/coach/ladders.ts";
import { allLessons, type Lesson } from "../../modes/coach/state.ts";
import type { AnyEntry, AnyJournal, AnyState } from "../../modes/registry.ts";
import { withoutEchoes } from "./echoes.ts";
import { finalListings, type Listing, listingsByEntry } from "./listings.ts";
import { learnerMoment, type Moment, pairMoment, practiceMoment } from "./moments.ts";
import { CHECKPOINTS, HINTS, OWNERSHIP, PLANS, TERMS, type Term } from "./terms.ts";

export interface Chapter {
  id: string;
  /** What the navigation calls it. */
  short: string;
  heading: string;
  title: string;
  kind: "red-green" | "confirming" | "other" | "open" | "attempt" | "closing";
  tags: Term[];
  moments: Moment[];
}

type Head = Omit<Chapter, "moments">;

const CLOSING: Head = {
  id: "closing",
  short: "End",
  heading: "Closing",
  title: "Checks and wrap-up",
  kind: "closing",
  tags: [],
};

/**
 * A cycle ends with the commit of its test, or where the learner gives up on it. The last group holds whatever followed
 * the last cycle.
 */
function byCycle(entries: AnyEntry[]): AnyEntry[][] {
  const groups: AnyEntry[][] = [[]];
  let testIsOpen = false;
  for (const entry of entries) {
    groups.at(-1)?.push(entry);
    if (entry.type === "red") testIsOpen = true;
    if (entry.type === "ruled" && entry.withdrawn) testIsOpen = false;
    if ((entry.type === "committed" || entry.type === "gave-up") && testIsOpen) {
      groups.push([]);
      testIsOpen = false;
    }
  }
  return groups;
}

/** Each group but the last leads up to one attempt. */
function byAttempt(entries: AnyEntry[]): AnyEntry[][] {
  const groups: AnyEntry[][] = [[]];
  for (const [index, entry] of entries.entries()) {
    const isAfterAttempt = groups.at(-1)?.some(({ type }) => type === "attempt");
    const previous = entries[index - 1];
    const isItsNote = entry.type === "said" && previous?.type === "attempt" && previous.passed;
    if (isAfterAttempt && !isItsNote) groups.push([]);
    groups.at(-1)?.push(entry);
  }
  return groups;
}

function cycleHead(state: AnyState, index: number): Head {
  const done = state.cycles[index];
  const isOpen = index === state.cycles.length && (state.cycle !== undefined || state.stage === "red");
  if (!done && !isOpen) return "gaveUp" in state ? { ...CLOSING, title: "Giving up" } : CLOSING;
  const number = String(index + 1);
  const title = ownName((done ?? state.cycle)?.test.name ?? "No test yet");
  const kind = done ? (done.kind ? "other" : done.confirming ? "confirming" : "red-green") : "open";
  const tag = kind === "other" ? { name: done?.kind ?? "", meaning: "This step needed no failing test." } : TERMS[kind];
  return { id: `cycle-${number}`, short: number, heading: `Cycle ${number}`, title, kind, tags: [tag] };
}

function whatFailed(failing: string | undefined, entries: AnyEntry[]): string {
  if (failing) return ownName(failing);
  const status = entries.findLast((entry) => entry.type === "verification")?.result.status;
  if (status === "wrong") return "a wrong answer on another input";
  return status === "slow" ? "no answer in time on a large input" : "another check";
}

function attemptHead(state: AnyState, index: number, entries: AnyEntry[]): Head {
  const attempt = entries.find((entry) => entry.type === "attempt");
  if (!attempt) return state.status === "solved" ? CLOSING : { ...CLOSING, title: "Where the session stopped" };
  const number = String(index + 1);
  const title = attempt.passed ? "Passed" : `Failed: ${whatFailed(attempt.failing, entries)}`;
  return { id: `attempt-${number}`, short: number, heading: `Attempt ${number}`, title, kind: "attempt", tags: [] };
}

function tagsOf(entries: AnyEntry[], lesson: Lesson | undefined, isInterview: boolean): Term[] {
  const blocked = entries.filter(({ type }) => type === "blocked").length;
  return [
    lesson?.contribution && OWNERSHIP[lesson.contribution],
    lesson && (isInterview ? PLANS : CHECKPOINTS)[checkpointResult(lesson)],
    HINTS[hintLevelOf({ hints: entries.filter((entry) => entry.type === "hint") }) - 1],
    blocked > 0 ? { ...TERMS.blocked, name: `${blocked} blocked` } : undefined,
  ].filter((tag) => tag !== undefined);
}

function momentOf(state: AnyState, entry: AnyEntry, files: Files | undefined): Moment | undefined {
  if (state.mode === "coach") return learnerMoment(entry, Object.values(files ?? {}), state.interview);
  return state.mode === "practice" ? practiceMoment(entry) : pairMoment(entry);
}

function withCode(moment: Moment, entry: AnyEntry, listings: Listing[] = []): Moment {
  const isUnknown = entry.type === "committed" && entry.patch === undefined && listings.length === 0;
  return isUnknown ? { ...moment, text: `${moment.text}\nThe journal holds no diff for it.` } : { ...moment, listings };
}

/** The wrap-up may format the code, and add tests. */
function finalCode(state: AnyState, files: Files | undefined): Moment[] {
  const texts = state.mode !== "task" && state.status === "solved" && state.wrapUp.passed;
  return texts && files ? [{ tone: "good", label: "The final code", listings: finalListings(files, texts) }] : [];
}

export async function chaptersOf({ state, entries: recorded }: AnyJournal): Promise<Chapter[]> {
  const files = state.mode === "task" ? undefined : filesNamed(state.problem, state.language);
  const lessons = state.mode === "coach" ? allLessons(state) : [];
  const all = withoutEchoes(recorded);
  const listings = listingsByEntry(all, files);
  const chapters = (state.mode === "practice" ? byAttempt(all) : byCycle(all)).map((entries, index): Chapter => {
    const head = state.mode === "practice" ? attemptHead(state, index, entries) : cycleHead(state, index);
    const moments = entries.flatMap((entry) => {
      const moment = momentOf(state, entry, files);
      return moment ? withCode(moment, entry, listings.get(entry)) : [];
    });
    return {
      ...head,
      tags: [...head.tags, ...tagsOf(entries, lessons[index], state.mode === "coach" && state.interview)],
      moments: head.kind === "closing" ? [...moments, ...finalCode(state, files)] : moments,
    };
  });
  return chapters.filter(({ moments }) => moments.length > 0);
}
