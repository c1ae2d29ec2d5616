import { createReadStream, globSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { messageOf } from "../../../enforcer/errors.ts";
import { stateHome } from "../../../enforcer/state-folder.ts";
import { notedRoot } from "../../engine/moved-state.ts";
import { readStored } from "../../engine/stored-sessions.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import type { Decision, HintLevel, Scores } from "../../modes/coach/events.ts";
import { checkpointResult, hintLevelOf } from "../../modes/coach/ladders.ts";
import { patternsIn } from "../../modes/coach/patterns.ts";
import { allLessons, type CoachState } from "../../modes/coach/state.ts";
import { openJournal } from "../../modes/registry.ts";

/** How a session that reached its debrief went. */
export interface Result {
  at: string;
  slug: string;
  scores: Scores;
  decision?: Decision;
  patterns: string[];
  hintLevel: HintLevel;
  checkpoints: { passed: number; failed: number };
}

export interface Sitting {
  problem: Problem;
  root?: string;
  lastActive: string;
  finished: boolean;
  result?: Result;
}

export interface History {
  /** The least recently active first. */
  sittings: Sitting[];
  /** What is wrong with each journal that could not be read. */
  skipped: string[];
}

const headerSchema = z.object({ subject: z.object({ kind: z.string() }) });

/** Batches leave many long journals, so those of other modes are skipped by their first line. */
async function mayBeCoached(path: string): Promise<boolean> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input }))
      return headerSchema.parse(JSON.parse(line)).subject.kind === "coach";
    return false;
  } catch {
    return true; // The full read will report the error.
  } finally {
    input.destroy();
  }
}

/** The debrief's pattern under its usual names, or in its own words where it has none. Failing that, the topic tags. */
function patternsOf(named: string | undefined, { topics }: Problem): string[] {
  if (!named) return patternsIn(topics.join(", "), topics);
  const known = patternsIn(named, topics);
  return known.length > 0 ? known : [named.toLowerCase().replace(/^[\s*`]+|[\s*`.]+$/g, "")];
}

function resultOf(state: CoachState): Result | undefined {
  const { debrief, problem } = state;
  if (!debrief) return undefined;
  const lessons = allLessons(state);
  const count = (result: string): number => lessons.filter((lesson) => checkpointResult(lesson) === result).length;
  return {
    at: debrief.at,
    slug: problem.slug,
    scores: debrief.scores,
    decision: debrief.decision,
    patterns: patternsOf(debrief.pattern, problem),
    hintLevel: hintLevelOf({ hints: lessons.flatMap(({ hints }) => hints) }),
    checkpoints: { passed: count("PASS"), failed: count("FAIL") },
  };
}

function sittingOf(state: CoachState, root: string | undefined): Sitting {
  const { problem, lastAt, status, abandoned } = state;
  const finished = status === "solved" || abandoned !== undefined;
  return { problem, root, lastActive: lastAt, finished, result: resultOf(state) };
}

/** The coach sessions of all workspaces. */
export async function readHistory(): Promise<History> {
  const history: History = { sittings: [], skipped: [] };
  for (const name of globSync("projects/{*,.*}/sessions/*.jsonl", { cwd: stateHome() }).sort()) {
    const path = join(stateHome(), name);
    try {
      const stored = (await mayBeCoached(path)) ? readStored(path) : undefined;
      const state = stored && openJournal(stored).state;
      if (state?.mode === "coach")
        history.sittings.push(sittingOf(state, notedRoot(join(path, "../..")) ?? state.start.root));
    } catch (error) {
      history.skipped.push(messageOf(error));
    }
  }
  history.sittings.sort((one, other) => one.lastActive.localeCompare(other.lastActive));
  return history;
}
