import { UserError } from "../../../enforcer/errors.ts";
import { allSessions } from "../../engine/stored-sessions.ts";
import { type AnyJournal, openJournal } from "../../modes/registry.ts";
import { isNamed } from "../names.ts";
import { type PageOptions, writePage } from "./document.ts";
import { renderReport } from "./page.ts";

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

export async function writeReport(
  journal: AnyJournal,
  path: string,
  { force = false, prefix }: PageOptions = {},
): Promise<void> {
  writePage(await renderReport(journal, prefix), path, force, "--out");
}
