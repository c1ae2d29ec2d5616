import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import type { EventOf } from "../../engine/events.ts";
import { storedSessions } from "../../engine/stored-sessions.ts";
import { problemSchema } from "../../exercise/problem/problem.ts";
import { type AnyJournal, openJournal } from "../../modes/registry.ts";
import { REPORT_MARK, renderReport } from "./page.ts";

function words(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replace(/^0+(?=\d)/, "");
}

/** A title, slug, number, folder or branch; or a URL or file name that holds the slug. */
function isNamed({ title, dir, branch, subject }: EventOf<"started">, name: string): boolean {
  const problem = problemSchema.safeParse(subject.problem).data;
  const known = problem ? [problem.slug, String(problem.number || "")] : [];
  const given = [name, /\/problems\/([^/?#]+)/.exec(name)?.[1] ?? basename(name, ".md")].map(words);
  const isFolder = /^(\.\/)?(reviews|leetcode)\//.test(name);
  const names = isFolder ? [dir] : [title, branch, basename(dir).replace(/^\d+$/, ""), ...known];
  return names.map(words).some((own) => own !== "" && given.includes(own));
}

/** The workspace's latest session, or its latest one on the named problem. */
export function findSession(root: string, name?: string): AnyJournal {
  const titles = new Set<string>();
  for (const stored of storedSessions(root)) {
    if (name === undefined || isNamed(stored.start, name)) return openJournal(stored);
    titles.add(`"${stored.start.title}"`);
  }
  if (titles.size === 0) {
    throw new UserError(`The workspace ${root} has no session.`, "Run this where you had one, or give --dir.");
  }
  throw new UserError(`This workspace has no session on "${name}".`, `Name one of: ${[...titles].join(", ")}`);
}

export async function writeReport(journal: AnyJournal, path: string, force = false): Promise<void> {
  const page = await renderReport(journal);
  try {
    if (!force && existsSync(path) && !readFileSync(path, "utf8").startsWith(REPORT_MARK)) {
      throw new UserError(`${path} exists and is not an earlier report.`, "Name another with --out, or add --force.");
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, page);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`The report cannot be written to ${path}: ${messageOf(error)}.`, "Name a file with --out.");
  }
}
