import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { hasBranch, isRepository } from "../../../enforcer/git/repository.ts";
import { DEFAULT_LANGUAGE } from "../../../languages/registry.ts";
import { findUnfinished } from "../../engine/stored-sessions.ts";
import { isOpenTo, layoutOf, problemFolders } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import { isLearnerMode } from "../session/learner-mode.ts";
import { type ExerciseOptions, isAbout } from "../session/start.ts";

/**
 * For a new session. A problem that was tried before in this language becomes a review, from a clean stub in a new folder.
 * One that the learner is still working on in the other mode is refused, since a review would branch off that work.
 */
export async function asReviewIfSolved(
  { root, language = DEFAULT_LANGUAGE }: ExerciseOptions,
  given: Problem,
): Promise<Problem> {
  const open = findUnfinished(root, (start) => isLearnerMode(start.subject.kind) && isAbout(start, given));
  if (open) {
    const { kind } = open.start.subject;
    throw new UserError(
      `"${given.title}" has an unfinished ${kind} session.`,
      `Go on with it: give the same problem to tdd-pair ${kind}. Or end it with tdd-pair abandon ${given.slug}, which keeps its work.`,
    );
  }
  const inRepository = await isRepository(root);
  const folder = problemFolders(root).get(given.slug);
  const joins =
    folder === layoutOf({ ...given, review: undefined }).dir && isOpenTo(root, folder, given.slug, language);
  for (let review = folder && !joins ? 1 : 0; ; review++) {
    const problem = { ...given, review: review || undefined };
    const { dir, branch } = layoutOf(problem, language);
    const isFree = dir === folder || !existsSync(join(root, dir));
    if (isFree && !(inRepository && (await hasBranch(root, branch)))) return problem;
  }
}
