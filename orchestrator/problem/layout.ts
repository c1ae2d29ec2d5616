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

export function layoutOf({ number, slug, difficulty }: Pick<Problem, "number" | "slug" | "difficulty">): Layout {
  const name = `${String(number).padStart(4, "0")}-${slug}`;
  const dir = `leetcode/${difficulty}/${name}`;
  return {
    dir,
    branch: `tdd/${name}`,
    readme: `${dir}/README.md`,
    implementation: `${dir}/${slug}.ts`,
    test: `${dir}/${slug}.test.ts`,
    oracle: `${dir}/${slug}.oracle.ts`,
  };
}
