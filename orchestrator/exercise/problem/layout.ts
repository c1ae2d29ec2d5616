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
  };
}

export interface Files extends Layout {
  implementation: string;
  test: string;
}

export function filesOf(problem: Problem, language: Language): Files {
  const layout = layoutOf(problem);
  const { implementation, test } = language.layout(problem.slug);
  return { ...layout, implementation: `${layout.dir}/${implementation}`, test: `${layout.dir}/${test}` };
}

/** The workspace's problem folders by slug. Numbers are no guide: sync tools file problems under internal ids. */
export function problemFolders(root: string): Map<string, string> {
  const folders = new Map<string, string>();
  for (const level of ["leetcode/easy", "leetcode/medium", "leetcode/hard"]) {
    for (const name of namesIn(join(root, level))) {
      const slug = /^\d+-(.+)$/.exec(name)?.[1];
      if (slug) folders.set(slug, `${level}/${name}`);
    }
  }
  return folders;
}
