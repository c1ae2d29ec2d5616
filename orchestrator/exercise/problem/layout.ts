import type { Problem } from "./problem.ts";

/** Where a problem's files live, relative to the workspace. */
export interface Layout {
  dir: string;
  branch: string;
  readme: string;
  implementation: string;
  test: string;
  oracle: string;
}

export function layoutOf(problem: Pick<Problem, "number" | "slug" | "difficulty" | "review">): Layout {
  const { number, slug, difficulty, review } = problem;
  const name = `${String(number).padStart(4, "0")}-${slug}`;
  const dir = review ? `reviews/${name}/${review}` : `leetcode/${difficulty}/${name}`;
  return {
    dir,
    branch: review ? `review/${name}-${review}` : `tdd/${name}`,
    readme: `${dir}/README.md`,
    implementation: `${dir}/${slug}.ts`,
    test: `${dir}/${slug}.test.ts`,
    oracle: `${dir}/${slug}.oracle.ts`,
  };
}
