import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { replaceFile } from "../../../enforcer/disk.ts";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { allSessions } from "../../engine/stored-sessions.ts";
import { type AnyJournal, openJournal } from "../../modes/registry.ts";
import { isNamed } from "../names.ts";
import { REPORT_MARK, renderReport } from "./page.ts";

/** The workspace's latest session, or its latest one on the named problem. */
export function findSession(root: string, name?: string): AnyJournal {
  const titles = new Set<string>();
  for (const stored of allSessions(root)) {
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
    // A device, such as /dev/stdout, cannot be replaced.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, page);
    else replaceFile(dirname(path), basename(path), page);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`The report cannot be written to ${path}: ${messageOf(error)}.`, "Name a file with --out.");
  }
}
