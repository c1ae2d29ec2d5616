import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf, UserError } from "../../enforcer/errors.ts";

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

/** One problem a line. `#` starts a comment, and a file is looked for beside the list first. */
export function readList(path: string): string[] {
  const sources = readListFile(path)
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/(^|\s)#.*$/, "").trim())
    .filter((line) => line !== "")
    .map((source) => (existsSync(resolve(dirname(path), source)) ? resolve(dirname(path), source) : source));
  if (sources.length === 0) throw new UserError(`The list ${path} names no problem.`, "Put one problem on each line.");
  return sources;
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
