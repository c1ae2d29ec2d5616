import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, UserError } from "../../enforcer/errors.ts";
import { planSlugIn, sourceOf } from "../exercise/problem/leetcode/reference.ts";
import { fetchStudyPlan } from "../exercise/problem/leetcode/study-plan.ts";

const MAX_LIST_BYTES = 1024 * 1024;
const MAX_JOBS = 64;

function readListFile(path: string): string {
  try {
    if (statSync(path).size > MAX_LIST_BYTES) throw new Error("it is larger than 1 MiB");
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new UserError(
      `Cannot read the list ${path}: ${messageOf(error)}.`,
      "Give a UTF-8 file with one problem a line.",
    );
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && !statSync(path).isDirectory();
}

/** One problem a line. `#` starts a comment, and a file is looked for beside the list first. A study plan is a list too. */
export function readList(path: string): string[] {
  if (planSlugIn(path)) return [path];
  const sources = readListFile(path)
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/(^|\s)#.*$/, "").trim())
    .filter((line) => line !== "")
    .map((source) => (isFile(resolve(dirname(path), source)) ? resolve(dirname(path), source) : source));
  if (sources.length === 0) throw new UserError(`The list ${path} names no problem.`, "Put one problem on each line.");
  return sources;
}

/** The sources, with each study plan's free problems in its place. `onSkipped` gets a line for each of the others. */
export async function withPlansListed(sources: string[], onSkipped: (text: string) => void): Promise<string[]> {
  const listed: string[] = [];
  for (const source of sources) {
    const planSlug = planSlugIn(source);
    const plan = planSlug === undefined ? undefined : await fetchStudyPlan(planSlug);
    for (const slug of plan?.premium ?? []) onSkipped(`${slug}: Skipped. It is a Premium problem.`);
    listed.push(...(plan?.free.map((slug) => sourceOf({ slug })) ?? [source]));
  }
  return listed;
}

/** `2/4` is every fourth source, starting with the second. */
export function shardOf(sources: string[], shard: string): string[] {
  const [index = 0, count = 0] = /^\d+\/\d+$/.test(shard) ? shard.split("/").map(Number) : [];
  if (index < 1 || index > count)
    throw new UserError(`"${shard}" is not a shard.`, "Give i/n with i from 1 to n, such as 2/4.");
  return sources.filter((_, position) => position % count === index - 1);
}

export function jobCount(text = "1"): number {
  const jobs = Number(text);
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS) return jobs;
  throw new UserError(`"${text}" is not a number of jobs.`, `Give a whole number from 1 to ${MAX_JOBS}.`);
}
