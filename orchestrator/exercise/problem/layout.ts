import { join } from "node:path";
import { namesIn } from "../../../enforcer/disk.ts";
import type { Language } from "../../../languages/language.ts";
import type { Problem } from "./problem.ts";

/** Where a problem's files live, relative to the workspace. */
export interface Layout {
  dir: string;
  branch: string;
  readme: string;
  postMortem: string;
  oracle: string;
  /** Where the Reviewer reports faults. It stays a draft. */
  findings: string;
}

export function oracleName(slug: string): string {
  return `${slug}.oracle.ts`;
}

/** Any problem's: a review has the earlier attempt's oracle in another folder. */
export function isOracle(path: string): boolean {
  return path.toLowerCase().endsWith(oracleName(""));
}

export function layoutOf(problem: Pick<Problem, "number" | "slug" | "difficulty" | "review">): Layout {
  const { number, slug, difficulty, review } = problem;
  const name = `${String(number).padStart(4, "0")}-${slug}`;
  const dir = review ? `reviews/${name}/${review}` : `leetcode/${difficulty}/${name}`;
  return {
    dir,
    branch: review ? `review/${name}-${review}` : `tdd/${name}`,
    readme: `${dir}/README.md`,
    postMortem: `${dir}/POST_MORTEM.md`,
    oracle: `${dir}/${oracleName(slug)}`,
    findings: `${dir}/findings.ts`,
  };
}

export interface Files extends Layout {
  implementation: string;
  test: string;
}

export function filesOf(problem: Parameters<typeof layoutOf>[0], language: Pick<Language, "layout">): Files {
  const layout = layoutOf(problem);
  const { implementation, test } = language.layout(problem.slug);
  return { ...layout, implementation: `${layout.dir}/${implementation}`, test: `${layout.dir}/${test}` };
}

export interface ProblemFolder extends Pick<Problem, "number" | "slug" | "difficulty"> {
  dir: string;
}

export function listProblemFolders(root: string): ProblemFolder[] {
  return (["easy", "medium", "hard"] as const).flatMap((difficulty) =>
    namesIn(join(root, "leetcode", difficulty))
      .sort()
      .flatMap((name) => {
        const [, number, slug] = /^(\d+)-(.+)$/.exec(name) ?? [];
        return slug ? { number: Number(number), slug, difficulty, dir: `leetcode/${difficulty}/${name}` } : [];
      }),
  );
}

/** The workspace's problem folders by slug. Numbers are no guide: sync tools file problems under internal ids. */
export function problemFolders(root: string): Map<string, string> {
  return new Map(listProblemFolders(root).map(({ slug, dir }) => [slug, dir]));
}

/** The files of a folder that may be its solution: those named for the problem, if there are any. */
export function solutionsIn(root: string, dir: string, slug: string): string[] {
  const names = namesIn(join(root, dir)).filter((name) => /(?<!\.(test|spec|d))\.[jt]s$/.test(name) && !isOracle(name));
  const own = names.filter((name) => name.startsWith(`${slug}.`));
  return (own.length > 0 ? own : names).sort().map((name) => `${dir}/${name}`);
}

/** A batch gathers its solutions on such a branch, and deletes their own. */
export const BATCH_BRANCH_PREFIX = "tdd/batch-";
