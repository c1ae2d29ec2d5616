// What a new session is given besides its problem.
import { tryGit } from "../../../enforcer/git/client.ts";
import { layoutOf, listProblemFolders } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import { trackMaterial } from "../problem/track.ts";
import type { Material } from "./events.ts";
import { isLearnerMode } from "./learner-mode.ts";

async function committedText(root: string, commit: string, path: string): Promise<string | undefined> {
  const { exitCode, stdout } = await tryGit(root, ["cat-file", "blob", `${commit}:./${path}`]);
  return exitCode === 0 ? stdout.toString() : undefined;
}

/** A README keeps its statement's words, and changes only the spacing. */
function withoutSpaces(markdown: string): string {
  return markdown.replace(/\s/g, "");
}

/** That of the latest earlier attempt which committed one for this same statement. */
async function earlierOracle(root: string, problem: Problem, review: number): Promise<string | undefined> {
  const reviews = Array.from({ length: review }, (_, back) => ({ ...problem, review: review - 1 - back }));
  // The first attempt may be filed under another number or difficulty.
  const filed = listProblemFolders(root).filter(({ slug }) => slug === problem.slug);
  for (const { branch, oracle, readme } of [...reviews, ...filed].map(layoutOf)) {
    // HEAD may have a later fix. An attempt that is not merged is on its own branch alone.
    for (const commit of ["HEAD", `refs/heads/${branch}`]) {
      const source = await committedText(root, commit, oracle);
      const stated = source && (await committedText(root, commit, readme));
      if (stated && withoutSpaces(stated).includes(withoutSpaces(problem.statement))) return source;
    }
  }
  return undefined;
}

export async function materialFor(root: string, mode: string, problem: Problem): Promise<Material | undefined> {
  const prepared = trackMaterial(problem);
  if (prepared) return isLearnerMode(mode) ? prepared : { oracle: prepared.oracle };
  const oracle = problem.review && (await earlierOracle(root, problem, problem.review));
  return oracle ? { oracle } : undefined;
}
