import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { git } from "../../../enforcer/git/client.ts";
import { hasBranch, holdsPath, isRepository } from "../../../enforcer/git/repository.ts";
import { projectPaths } from "../../../enforcer/locks/paths.ts";
import type { Wanted } from "../../engine/run.ts";
import type { State } from "../../engine/state.ts";
import { findUnfinished, storedSessions } from "../../engine/stored-sessions.ts";
import { BATCH_BRANCH_PREFIX, layoutOf, problemFolders } from "../problem/layout.ts";
import { isCorrected, type Problem, problemSchema } from "../problem/problem.ts";
import { subjectSchema } from "./events.ts";
import { materialFor } from "./material.ts";
import type { Processes } from "./processes.ts";

/** An abandoned session leaves its folder behind if the user has other files in it. */
function isVacated(root: string, problem: Problem): boolean {
  const { dir, readme } = layoutOf(problem);
  const holdsWork =
    existsSync(join(root, readme)) || namesIn(join(root, dir)).some((name) => name.startsWith(problem.slug));
  return !holdsWork && storedSessions(root).some(({ start, isFinished }) => isFinished && start.dir === dir);
}

async function unmergedBatchWith(root: string, dir: string): Promise<string | undefined> {
  const list = ["branch", "--list", "--no-merged=HEAD", "--format=%(refname:short)", `${BATCH_BRANCH_PREFIX}*`];
  const branches = await git(root, list).catch(() => "");
  for (const branch of branches.split("\n").filter(Boolean)) if (await holdsPath(root, branch, dir)) return branch;
  return undefined;
}

/** Refuses, before anything is made, a problem whose set-up would write over something. */
async function checkRoomFor({ root, isOneOfMany }: ExerciseOptions, problem: Problem): Promise<void> {
  const { dir, branch } = layoutOf(problem);
  const existing = problem.review ? undefined : problemFolders(root).get(problem.slug);
  if (existing && !(existing === dir && isVacated(root, problem))) {
    const cause = `"${problem.title}" is already in ${existing}.`;
    throw new UserError(cause, "It is never overwritten: move it, or use another workspace.");
  }
  if (projectPaths(root, join(root, dir)).some((path) => path !== dir)) {
    const cause = `${dir} leads through a symbolic link, where git cannot commit.`;
    throw new UserError(cause, "Use the link's target as the workspace.");
  }
  if (!(await isRepository(root))) return;
  const hint = "Merge, rename or delete it, then try again.";
  if (await hasBranch(root, branch)) throw new UserError(`The branch ${branch} already exists.`, hint);
  // A batch has looked there itself.
  const batch = isOneOfMany ? undefined : await unmergedBatchWith(root, dir);
  if (batch) throw new UserError(`"${problem.title}" is already on the branch ${batch}.`, hint);
}

export interface ExerciseOptions {
  root: string;
  isOneOfMany?: boolean;
  problemFile?: string;
  /** Started before the session. Whoever has started them closes them. */
  ahead?: Processes;
}

function problemOf({ subject }: State["start"]): Problem | undefined {
  return problemSchema.safeParse(subject.problem).data;
}

/** By its title too, since version 1 gave other slugs to titles that are not all Latin. */
export function isAbout(start: State["start"], { slug, title, number }: Problem): boolean {
  const stored = problemOf(start);
  return stored?.slug === slug || (stored?.title === title && stored.number === number);
}

/** A problem's unfinished session in this mode, or else a new one. `place` may move the problem to another folder. */
export function wantedExercise(
  options: ExerciseOptions,
  mode: string,
  given: Problem,
  place = async (): Promise<Problem> => given,
): Wanted {
  const { root, problemFile: file } = options;
  return {
    title: given.title,
    find: () =>
      findUnfinished(root, (start) => start.subject.kind === mode && !start.subject.fix && isAbout(start, given)),
    whyOutdated({ start }) {
      const stored = problemOf(start);
      const differs = stored && isCorrected(stored, problemSchema.parse(given), start.format);
      return differs ? "the problem has changed since (tdd-pair resume goes on with the old text)" : undefined;
    },
    async start() {
      // The schema is what keeps the slug, and so each path, inside the workspace.
      const subject = subjectSchema.parse({ problem: await place(), file });
      const { dir, branch } = layoutOf(subject.problem);
      await checkRoomFor(options, subject.problem);
      const material = await materialFor(root, mode, subject.problem);
      return { subject: { ...subject, material }, title: given.title, dir, branch };
    },
  };
}
