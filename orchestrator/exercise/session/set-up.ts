import { existsSync, readdirSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { enterBranch, hasBranch, isRepository } from "../../../enforcer/git/repository.ts";
import { projectPaths } from "../../../enforcer/locks/paths.ts";
import { scaffoldFiles } from "../../../languages/typescript/scaffold.ts";
import { layoutOf } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import type { Workbench } from "./exercise.ts";

/** The workspace's problem folders by slug. Numbers are no guide: sync tools file problems under internal ids. */
export function problemFolders(root: string): Map<string, string> {
  const folders = new Map<string, string>();
  for (const level of ["leetcode/easy", "leetcode/medium", "leetcode/hard"]) {
    for (const name of existsSync(join(root, level)) ? readdirSync(join(root, level)) : []) {
      const slug = /^\d+-(.+)$/.exec(name)?.[1];
      if (slug) folders.set(slug, `${level}/${name}`);
    }
  }
  return folders;
}

/** A problem that was tried before is coached again as a review, from a clean stub in a new folder. */
export async function asReviewIfSolved(root: string, given: Problem): Promise<Problem> {
  const inRepository = await isRepository(root);
  for (let review = problemFolders(root).has(given.slug) ? 1 : 0; ; review++) {
    const problem = { ...given, review: review || undefined };
    const { dir, branch } = layoutOf(problem);
    if (!existsSync(join(root, dir)) && !(inRepository && (await hasBranch(root, branch)))) return problem;
  }
}

/** Refuses, before anything is made, a problem whose set-up would write over something. */
export async function checkRoomFor(root: string, problem: Problem): Promise<void> {
  const { dir, branch } = layoutOf(problem);
  const existing = problem.review ? undefined : problemFolders(root).get(problem.slug);
  if (existing) {
    throw new UserError(
      `"${problem.title}" is already in ${existing}.`,
      "It is never overwritten: move it, or use another workspace.",
    );
  }
  if (projectPaths(root, join(root, dir)).some((path) => path !== dir)) {
    throw new UserError(
      `${dir} leads through a symbolic link, where git cannot commit.`,
      "Use the link's target as the workspace.",
    );
  }
  if ((await isRepository(root)) && (await hasBranch(root, branch))) {
    throw new UserError(`The branch ${branch} already exists.`, "Merge, rename or delete it, then try again.");
  }
}

/** The branch and the starting files. The folder appears whole or not at all. */
export async function setUp({ session, problem, layout }: Workbench): Promise<void> {
  await enterBranch(session.root, layout.branch);
  const folder = join(session.root, layout.dir);
  if (!existsSync(folder)) {
    const draft = join(folder, "..", `.${problem.slug}.draft`);
    await mkdir(draft, { recursive: true });
    // Topic tags would give a learner the pattern.
    const shown = session.journal.state.start.subject.kind === "coach" ? { ...problem, topics: [] } : problem;
    for (const [path, text] of Object.entries(scaffoldFiles(shown)))
      await writeFile(join(draft, relative(layout.dir, path)), text);
    await rename(draft, folder);
  }
  session.journal.record({ type: "prepared" });
}
