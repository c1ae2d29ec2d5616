import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../../enforcer/errors.ts";
import { hasBranch, isRepository } from "../../../enforcer/git/repository.ts";
import { projectPaths } from "../../../enforcer/locks/paths.ts";
import type { Wanted } from "../../engine/run.ts";
import { findUnfinished } from "../../engine/stored-sessions.ts";
import { layoutOf, problemFolders } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import { subjectSchema } from "./events.ts";

/** Refuses, before anything is made, a problem whose set-up would write over something. */
async function checkRoomFor(root: string, problem: Problem): Promise<void> {
  const { dir, branch } = layoutOf(problem);
  const existing = problem.review ? undefined : problemFolders(root).get(problem.slug);
  if (existing) {
    const cause = `"${problem.title}" is already in ${existing}.`;
    throw new UserError(cause, "It is never overwritten: move it, or use another workspace.");
  }
  if (projectPaths(root, join(root, dir)).some((path) => path !== dir)) {
    const cause = `${dir} leads through a symbolic link, where git cannot commit.`;
    throw new UserError(cause, "Use the link's target as the workspace.");
  }
  if ((await isRepository(root)) && (await hasBranch(root, branch))) {
    throw new UserError(`The branch ${branch} already exists.`, "Merge, rename or delete it, then try again.");
  }
}

const slugSchema = z.object({ problem: z.object({ slug: z.string() }) });

/** A problem's unfinished session in this mode, or else a new one. `place` may move the problem to another folder. */
export function wantedExercise(
  root: string,
  mode: string,
  given: Problem,
  place = async (): Promise<Problem> => given,
): Wanted {
  return {
    title: given.title,
    find: () =>
      findUnfinished(
        root,
        ({ subject }) => subject.kind === mode && slugSchema.safeParse(subject).data?.problem.slug === given.slug,
      ),
    async start() {
      // The schema is what keeps the slug, and so each path, inside the workspace.
      const subject = subjectSchema.parse({ problem: await place() });
      const { dir, branch } = layoutOf(subject.problem);
      await checkRoomFor(root, subject.problem);
      return { subject, title: given.title, dir, branch };
    },
  };
}
