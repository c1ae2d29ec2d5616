import { UserError } from "../enforcer/errors.ts";
import { abandonInBatch } from "../orchestrator/batch/abandon.ts";
import { abandonSession } from "../orchestrator/engine/abandon.ts";
import { allSessions, unfinishedSession } from "../orchestrator/engine/stored-sessions.ts";
import { lockWorkspace } from "../orchestrator/engine/workspace-lock.ts";
import { openJournal } from "../orchestrator/modes/registry.ts";
import { isNamed } from "../orchestrator/reports/names.ts";
import { currentUnfinished } from "../orchestrator/reports/status.ts";
import type * as Public from "./index.js";
import { openWorkspace } from "./workspace.ts";

export async function abandon({ dir, problem, signal }: Public.AbandonOptions = {}): Promise<Public.Abandoned> {
  const root = await openWorkspace(dir);
  const unlock = await lockWorkspace(root, "abandon");
  try {
    const stored =
      problem === undefined
        ? (currentUnfinished(root) ?? unfinishedSession(root))
        : allSessions(root).find(({ start, isFinished }) => !isFinished && isNamed(start, problem));
    if (!stored)
      throw new UserError(`This workspace has no unfinished session on "${problem}".`, "See tdd-pair status.");
    // As a finished one, so that a damaged line is no obstacle.
    const journal = openJournal({ ...stored, isFinished: true });
    const { keptOn, point, notes } = await (stored.worktree
      ? abandonInBatch(root, journal, stored.worktree)
      : abandonSession(root, journal, signal));
    return { status: "abandoned", title: stored.start.title, keptOn, point, notes };
  } finally {
    await unlock();
  }
}
