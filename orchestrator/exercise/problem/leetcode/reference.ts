import { UserError } from "../../../../enforcer/errors.ts";

export type Reference = { slug: string } | { number: number };

const ADDRESS = /^(?:https?:\/\/|(?:www\.)?leetcode\.(?:com|cn)\/)/i;
const PROBLEM_PAGE = /^(?:https?:\/\/)?(?:www\.)?leetcode(?:-cn)?\.(?:com|cn)\/(?:[^?#]*\/)?problems\/([\w-]+)/i;

/** The LeetCode problem that `source` names. Anything with a dot or a slash in it, but a URL, is a path. */
export function referenceIn(source: string): Reference | undefined {
  const text = source.trim();
  const slug = PROBLEM_PAGE.exec(text)?.[1];
  if (slug) return { slug: slug.toLowerCase() };
  if (ADDRESS.test(text)) {
    throw new UserError(
      `${text} is not the address of a LeetCode problem.`,
      "Use one like https://leetcode.com/problems/two-sum/, or paste the problem into a file and name that file.",
    );
  }
  if (/^#?\d{1,6}$/.test(text)) return { number: Number(text.replace("#", "")) };
  return /^[a-z0-9]+(-[a-z0-9]+)*$/.test(text) ? { slug: text } : undefined;
}
