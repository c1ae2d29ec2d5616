import { basename } from "node:path";
import type { EventOf } from "../engine/events.ts";
import { problemSchema } from "../exercise/problem/problem.ts";

function words(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replace(/^0+(?=\d)/, "");
}

/** A title, slug, number, folder or branch; or a URL or file name that holds the slug. */
export function isNamed({ title, dir, branch, subject }: EventOf<"started">, name: string): boolean {
  const problem = problemSchema.safeParse(subject.problem).data;
  const known = problem ? [problem.slug, String(problem.number || "")] : [];
  const given = [name, /\/problems\/([^/?#]+)/.exec(name)?.[1] ?? basename(name, ".md")].map(words);
  const isFolder = /^(\.\/)?(reviews|leetcode)\//.test(name);
  const names = isFolder ? [dir] : [title, branch, basename(dir).replace(/^\d+$/, ""), ...known];
  return names.map(words).some((own) => own !== "" && given.includes(own));
}
