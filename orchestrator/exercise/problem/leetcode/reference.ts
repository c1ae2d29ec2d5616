import { z } from "zod";
import { UserError } from "../../../../enforcer/errors.ts";

export type Reference = { slug: string } | { number: number } | { daily: true };

export const DAILY = "daily";
export const slugSchema = z.string().regex(/^[\w-]+$/);

const ADDRESS = /^(?:https?:\/\/|(?:www\.)?leetcode\.(?:com|cn)\/)/i;
const PROBLEM_PAGE = /^(?:https?:\/\/)?(?:www\.)?leetcode(?:-cn)?\.(?:com|cn)\/(?:[^?#]*\/)?problems\/([\w-]+)/i;
const PLAN_PAGE = /^(?:https?:\/\/)?(?:www\.)?leetcode\.(?:com|cn)\/study-?plan\/([\w-]+)/i;

/** A source for loadProblem that no file of the same name can shadow. */
export function sourceOf({ slug }: { slug: string }): string {
  return `https://leetcode.com/problems/${slug}/`;
}

/** The slug in the address of a problem's page. */
export function problemSlugIn(source: string): string | undefined {
  return PROBLEM_PAGE.exec(source.trim())?.[1]?.toLowerCase();
}

/** The slug in the address of a study plan's page. */
export function planSlugIn(source: string): string | undefined {
  return PLAN_PAGE.exec(source.trim())?.[1]?.toLowerCase();
}

/** The LeetCode problem that `source` names. Anything with a dot or a slash in it, but a URL, is a path. */
export function referenceIn(source: string): Reference | undefined {
  const text = source.trim();
  if (text === DAILY) return { daily: true };
  const slug = problemSlugIn(text);
  if (slug) return { slug };
  const plan = planSlugIn(text);
  if (plan) {
    const address = `https://leetcode.com/studyplan/${plan}/`;
    throw new UserError(
      `${plan} is a study plan, and not one problem.`,
      `Solve all of it with tdd-pair solve --list ${address}, or list its problems with tdd-pair show ${address}`,
    );
  }
  if (ADDRESS.test(text)) {
    throw new UserError(
      `${text} is not the address of a LeetCode problem.`,
      "Use one like https://leetcode.com/problems/two-sum/, or paste the problem into a file and name that file.",
    );
  }
  if (/^#?\d{1,6}$/.test(text)) return { number: Number(text.replace("#", "")) };
  return /^[a-z0-9]+(-[a-z0-9]+)*$/.test(text) ? { slug: text } : undefined;
}
