// What a session takes over from the problem's solutions in other languages.
import { isDeepStrictEqual } from "node:util";
import { readIfThere } from "../../../enforcer/disk.ts";
import { UserError } from "../../../enforcer/errors.ts";
import { git } from "../../../enforcer/git/client.ts";
import { LANGUAGE_NAMES, type LanguageName } from "../../../languages/registry.ts";
import { readProblemText } from "../problem/formats.ts";
import { BATCH_BRANCH_PREFIX, isOpenTo, layoutOf } from "../problem/layout.ts";
import type { Problem } from "../problem/problem.ts";
import type { Shared } from "./events.ts";
import { committedText } from "./material.ts";

export async function unmergedBranches(root: string, patterns: string[]): Promise<string[]> {
  const list = ["branch", "--list", "--no-merged=HEAD", "--format=%(refname:short)", ...patterns];
  return (await git(root, list).catch(() => "")).split("\n").filter(Boolean);
}

/** Both files are then added with the same bytes, so that the two branches merge. */
async function onBranches(root: string, problem: Problem): Promise<Shared | undefined> {
  const { readme, oracle } = layoutOf(problem);
  const names = [...LANGUAGE_NAMES.map((language) => layoutOf(problem, language).branch), `${BATCH_BRANCH_PREFIX}*`];
  const found: Shared[] = [];
  for (const branch of await unmergedBranches(root, names)) {
    const text = await committedText(root, `refs/heads/${branch}`, readme);
    if (text !== undefined)
      found.push({ readme: text, oracle: await committedText(root, `refs/heads/${branch}`, oracle) });
  }
  return found.find((shared) => shared.oracle) ?? found[0];
}

/** A README that cannot be read as a problem says nothing against it. */
export async function hasExamplesOf(readme: string, { examples }: Problem): Promise<boolean> {
  const written = await readProblemText(readme, { name: "README.md" }).catch(() => undefined);
  return !written || isDeepStrictEqual(written.examples, examples);
}

/** From the problem's folder, or else from a branch that is not merged. Undefined for its first language. */
export async function findShared(root: string, problem: Problem, language: LanguageName): Promise<Shared | undefined> {
  if (problem.review) return undefined;
  const layout = layoutOf(problem);
  const [readme, oracle] = [layout.readme, layout.oracle].map((path) => readIfThere(root, path));
  const shared = isOpenTo(root, layout.dir, problem.slug, language)
    ? { readme, oracle, hasReadme: readme !== undefined }
    : await onBranches(root, problem);
  if (!shared?.readme || (await hasExamplesOf(shared.readme, problem))) return shared;
  throw new UserError(
    `${layout.readme}, which another language's solution has, gives other examples than this problem.`,
    "Name that README as the problem, or use another workspace.",
  );
}
