import { type Abandoned, recordAbandoned, setBranchAside } from "../engine/abandon.ts";
import type { AnyJournal } from "../modes/registry.ts";
import { Worktrees } from "./worktrees.ts";

/** For a batch's session, whose uncommitted files stay in its worktree. */
export async function abandonInBatch(root: string, journal: AnyJournal, worktree: string): Promise<Abandoned> {
  const { prepared, start } = journal.state;
  const aside = await (await Worktrees.open(root)).setAside(worktree, start.dir);
  const keptOn = prepared ? await setBranchAside(root, start.branch) : undefined;
  return recordAbandoned(journal, { keptOn, notes: aside ? [`Its uncommitted files are in ${aside}.`] : [] });
}
