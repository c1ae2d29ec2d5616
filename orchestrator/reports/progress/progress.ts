import { existsSync } from "node:fs";
import type { History, Result, Sitting } from "./history.ts";
import type { LearnerMode } from "./learner-modes.ts";
import { dueDate, ratingOf } from "./schedule.ts";
import { type CategoryProgress, categoryProgress, type WeakPattern, weakPatterns } from "./scores.ts";

export interface KnownProblem {
  slug: string;
  title: string;
  /** Of the last session on it. */
  mode: LearnerMode;
  /** Undefined when it has been moved or deleted. */
  workspace?: string;
  command: string;
}

export interface Review extends KnownProblem {
  due: string;
  rating: ReturnType<typeof ratingOf>;
}

export interface Unfinished extends KnownProblem {
  running: boolean;
  /** Whether `resume` in its workspace goes on with it. `command` does from anywhere. */
  resumes: boolean;
}

/** As `progress --json` prints it. */
export interface LearnerProgress {
  sessions: number;
  categories: CategoryProgress[];
  weakPatterns: WeakPattern[];
  /** Both by date, the earliest first. */
  due: Review[];
  upcoming: Review[];
  paused: Unfinished[];
  skipped: string[];
  /** Oldest first. */
  results: Result[];
}

export function knownProblem({ problem: { slug, title }, mode, root }: Sitting): KnownProblem {
  const workspace = root !== undefined && existsSync(root) ? root : undefined;
  return { slug, title, mode, workspace, command: `tdd-pair review ${slug}${workspace ? "" : " --dir ."}` };
}

function unfinished(sitting: Sitting): Unfinished {
  return { ...knownProblem(sitting), running: sitting.running === true, resumes: sitting.resumes === true };
}

export function progressOf({ sittings, skipped }: History, now: Date): LearnerProgress {
  const results = sittings.flatMap(({ result }) => result ?? []).sort((one, other) => one.at.localeCompare(other.at));
  const latest = [...new Map(sittings.map((sitting) => [sitting.problem.slug, sitting])).values()];
  const reviews = latest
    .flatMap((sitting): Review[] => {
      const own = results.filter(({ slug }) => slug === sitting.problem.slug);
      const last = own.at(-1);
      return last ? [{ ...knownProblem(sitting), due: dueDate(own).toISOString(), rating: ratingOf(last) }] : [];
    })
    .sort((one, other) => one.due.localeCompare(other.due));
  return {
    sessions: results.length,
    categories: categoryProgress(results),
    weakPatterns: weakPatterns(results),
    due: reviews.filter(({ due }) => new Date(due) <= now),
    upcoming: reviews.filter(({ due }) => new Date(due) > now),
    paused: latest.filter(({ finished }) => !finished).map(unfinished),
    skipped,
    results,
  };
}
