// What a new session is given besides its problem.

import { tryGit } from "../../../enforcer/git/client.ts";
import { LANGUAGE_NAMES } from "../../../languages/registry.ts";
import { layoutOf, listProblemFolders } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import { trackMaterial } from "../problem/track.ts";
import type { Material, Shared } from "./events.ts";
import { isLearnerMode } from "./learner-mode.ts";

export async function committedText(root: string, commit: string, path: string): Promise<string | undefined> {
  const { exitCode, stdout } = await tryGit(root, ["cat-file", "blob", `${commit}:./${path}`]);
  return exitCode === 0 ? stdout.toString() : undefined;
}

/** A README keeps its statement's words, and changes only the spacing. */
function withoutSpaces(markdown: string): string {
  return markdown.replace(/\s/g, "");
}

function states(readme: string | undefined, { statement }: Problem): boolean {
  return readme !== undefined && withoutSpaces(readme).includes(withoutSpaces(statement));
}

/** That of the latest earlier attempt which committed one for this same statement. */
async function earlierOracle(root: string, problem: Problem, review: number): Promise<string | undefined> {
  const reviews = Array.from({ length: review }, (_, back) => ({ ...problem, review: review - 1 - back }));
  // The first attempt may be filed under another number or difficulty.
  const filed = listProblemFolders(root).filter(({ slug }) => slug === problem.slug);
  for (const attempt of [...reviews, ...filed]) {
    const { oracle, readme } = layoutOf(attempt);
    const branches = new Set(LANGUAGE_NAMES.map((language) => `refs/heads/${layoutOf(attempt, language).branch}`));
    // HEAD may have a later fix. An attempt that is not merged is on its own branch alone.
    for (const commit of ["HEAD", ...branches]) {
      const source = await committedText(root, commit, oracle);
      if (source && states(await committedText(root, commit, readme), problem)) return source;
    }
  }
  return undefined;
}

export async function materialFor(
  root: string,
  mode: string,
  problem: Problem,
  shared?: Shared,
): Promise<Material | undefined> {
  const prepared = trackMaterial(problem);
  if (prepared) return isLearnerMode(mode) ? prepared : { oracle: prepared.oracle };
  const oracle = problem.review
    ? await earlierOracle(root, problem, problem.review)
    : states(shared?.readme, problem) && shared?.oracle;
  return oracle ? { oracle } : undefined;
}
