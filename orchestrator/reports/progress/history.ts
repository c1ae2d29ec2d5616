import { createReadStream, existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { messageOf } from "../../../enforcer/errors.ts";
import { stateHome } from "../../../enforcer/state-folder.ts";
import type { LanguageName } from "../../../languages/registry.ts";
import { notedRoot } from "../../engine/moved-state.ts";
import { findUnfinished, readStored } from "../../engine/stored-sessions.ts";
import { liveOwner } from "../../engine/workspace-lock.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { type TrackProblem, trackProblems } from "../../exercise/problem/track.ts";
import { depthOf } from "../../exercise/session/state.ts";
import type { Decision, HintLevel, Scores } from "../../modes/coach/events.ts";
import { checkpointResult, hintLevelOf } from "../../modes/coach/ladders.ts";
import { patternsIn } from "../../modes/coach/patterns.ts";
import { allLessons } from "../../modes/coach/state.ts";
import { openJournal } from "../../modes/registry.ts";
import { isLearnerMode, isLearnerSession, type LearnerMode, type LearnerSession } from "./learner-modes.ts";

/** How a session went that was solved, given up or debriefed. */
export interface Result {
  at: string;
  slug: string;
  mode: LearnerMode;
  interview: boolean;
  gaveUp: boolean;
  verified: boolean;
  /** The times that code was handed in and failed. */
  failures: number;
  /** Empty without a debrief. */
  scores: Scores;
  decision?: Decision;
  patterns: string[];
  hintLevel: HintLevel;
  checkpoints: { passed: number; failed: number };
}

export interface Sitting {
  problem: Problem;
  mode: LearnerMode;
  language: LanguageName;
  root?: string;
  lastActive: string;
  finished: boolean;
  /** Whether a process is running it now, and whether `resume` in its workspace would go on with it. */
  running?: boolean;
  resumes?: boolean;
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
async function mayBeLearners(path: string): Promise<boolean> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input }))
      return isLearnerMode(headerSchema.parse(JSON.parse(line)).subject.kind);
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

function effortIn(state: LearnerSession): Pick<Result, "hintLevel" | "failures" | "checkpoints"> {
  if (state.mode === "practice")
    return { hintLevel: hintLevelOf(state), failures: state.failures, checkpoints: { passed: 0, failed: 0 } };
  const lessons = allLessons(state);
  const count = (result: string): number => lessons.filter((lesson) => checkpointResult(lesson) === result).length;
  return {
    hintLevel: hintLevelOf({ hints: lessons.flatMap(({ hints }) => hints) }),
    failures: lessons.flatMap(({ failures }) => failures).length,
    checkpoints: { passed: count("PASS"), failed: count("FAIL") },
  };
}

function resultOf(state: LearnerSession, track: TrackProblem[]): Result | undefined {
  const { problem, mode, gaveUp, status, lastAt } = state;
  const debrief = mode === "coach" ? state.debrief : undefined;
  const at = gaveUp ?? debrief?.at ?? (status === "solved" ? lastAt : undefined);
  if (at === undefined) return undefined;
  const onTrack = track.find((each) => each.problem.slug === problem.slug && each.problem.number === problem.number);
  return {
    at,
    slug: problem.slug,
    mode,
    interview: state.mode === "coach" && state.interview,
    gaveUp: gaveUp !== undefined,
    verified: gaveUp === undefined && depthOf(state) !== undefined,
    scores: debrief?.scores ?? {},
    decision: debrief?.decision,
    patterns: onTrack ? [onTrack.pattern] : patternsOf(debrief?.pattern, problem),
    ...effortIn(state),
  };
}

function sittingOf(state: LearnerSession, path: string, track: TrackProblem[]): Sitting {
  const { problem, mode, language, lastAt, status, abandoned, closed } = state;
  const finished = status === "solved" || (abandoned ?? closed) !== undefined;
  const folder = join(path, "../..");
  const root = notedRoot(folder) ?? state.start.root;
  const sitting = { problem, mode, language, root, lastActive: lastAt, finished, result: resultOf(state, track) };
  if (finished) return sitting;
  const running = status === "running" && liveOwner(folder)?.title === state.start.title;
  return {
    ...sitting,
    running,
    resumes: root !== undefined && existsSync(root) && findUnfinished(root)?.path === path,
  };
}

/** The coach and practice sessions of all workspaces. */
export async function readHistory(): Promise<History> {
  const history: History = { sittings: [], skipped: [] };
  const track = trackProblems();
  for (const name of globSync("projects/{*,.*}/sessions/*.jsonl", { cwd: stateHome() }).sort()) {
    const path = join(stateHome(), name);
    try {
      const stored = (await mayBeLearners(path)) ? readStored(path) : undefined;
      const state = stored && openJournal(stored).state;
      if (state && isLearnerSession(state)) history.sittings.push(sittingOf(state, path, track));
    } catch (error) {
      history.skipped.push(messageOf(error));
    }
  }
  history.sittings.sort((one, other) => one.lastActive.localeCompare(other.lastActive));
  return history;
}
