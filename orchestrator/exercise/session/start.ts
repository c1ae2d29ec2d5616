import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { currentBranch, hasBranch, holdsPath, isRepository } from "../../../enforcer/git/repository.ts";
import { projectPaths } from "../../../enforcer/locks/paths.ts";
import { languageTitle } from "../../../languages/names.ts";
import { DEFAULT_LANGUAGE, type LanguageName } from "../../../languages/registry.ts";
import type { Wanted } from "../../engine/run.ts";
import type { State } from "../../engine/state.ts";
import { findUnfinished, type StoredSession, storedSessions } from "../../engine/stored-sessions.ts";
import { BATCH_BRANCH_PREFIX, filesNamed, isOpenTo, layoutOf, problemFolders } from "../problem/layout.ts";
import { isCorrected, type Problem, problemSchema } from "../problem/problem.ts";
import { subjectSchema } from "./events.ts";
import { languageOf } from "./language.ts";
import { materialFor } from "./material.ts";
import type { Processes } from "./processes.ts";
import { findShared, unmergedBranches } from "./shared.ts";

/** An abandoned session leaves its folder behind if the user has other files in it. */
function isVacated(root: string, problem: Problem, language: LanguageName): boolean {
  const { dir, readme, implementation, test } = filesNamed(problem, language);
  const holdsWork =
    [readme, implementation, test].some((path) => existsSync(join(root, path))) ||
    namesIn(join(root, dir)).some((name) => name.startsWith(problem.slug));
  return !holdsWork && storedSessions(root).some(({ start, isFinished }) => isFinished && start.dir === dir);
}

async function unmergedBatchWith(root: string, path: string): Promise<string | undefined> {
  for (const branch of await unmergedBranches(root, [`${BATCH_BRANCH_PREFIX}*`]))
    if (await holdsPath(root, branch, path)) return branch;
  return undefined;
}

/** Refuses, before anything is made, a problem whose set-up would write over something. */
async function checkRoomFor(
  { root, isOneOfMany }: ExerciseOptions,
  problem: Problem,
  language: LanguageName,
): Promise<void> {
  const { dir, branch, implementation } = filesNamed(problem, language);
  // Its uncommitted files would come along to the new branch.
  const other = findUnfinished(root, (start) => start.dir === dir && languageOf(start) !== language)?.start;
  if (other) {
    throw new UserError(
      `"${problem.title}" has an unfinished ${other.subject.kind} session in ${languageTitle(languageOf(other))}.`,
      `Finish it first, or end it with tdd-pair abandon ${problem.slug}, which keeps its work.`,
    );
  }
  const existing = problem.review ? undefined : problemFolders(root).get(problem.slug);
  const isFree =
    existing === dir && (isOpenTo(root, dir, problem.slug, language) || isVacated(root, problem, language));
  if (existing && !isFree) {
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
  const batch = isOneOfMany ? undefined : await unmergedBatchWith(root, implementation);
  if (batch) throw new UserError(`"${problem.title}" is already on the branch ${batch}.`, hint);
}

export interface ExerciseOptions {
  root: string;
  isOneOfMany?: boolean;
  problemFile?: string;
  /** That of a new session. */
  language?: LanguageName;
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

export function unfinishedOn(root: string, mode: string, problem: Problem): StoredSession | undefined {
  return findUnfinished(root, (start) => start.subject.kind === mode && !start.subject.fix && isAbout(start, problem));
}

/** A problem's unfinished session in this mode, or else a new one. `place` may move the problem to another folder. */
export function wantedExercise(
  options: ExerciseOptions,
  mode: string,
  given: Problem,
  place = async (): Promise<Problem> => given,
): Wanted {
  const { root, problemFile: file, language = DEFAULT_LANGUAGE } = options;
  return {
    title: given.title,
    find: () => unfinishedOn(root, mode, given),
    whyOutdated({ start }) {
      const stored = problemOf(start);
      const differs = stored && isCorrected(stored, problemSchema.parse(given), start.format);
      return differs ? "the problem has changed since (tdd-pair resume goes on with the old text)" : undefined;
    },
    async start() {
      // The schema is what keeps the slug, and so each path, inside the workspace.
      const subject = subjectSchema.parse({ problem: await place(), file, language });
      const { dir, branch } = layoutOf(subject.problem, language);
      await checkRoomFor(options, subject.problem, language);
      const shared = await findShared(root, subject.problem, language);
      const material = await materialFor(root, mode, subject.problem, shared);
      // `abandon` would not otherwise go back to a branch that has the folder.
      const from = (shared && (await currentBranch(root).catch(() => ""))) || undefined;
      return { subject: { ...subject, material, shared }, title: given.title, dir, branch, from };
    },
  };
}
