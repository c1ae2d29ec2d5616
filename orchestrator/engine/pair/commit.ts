import { git, literalPaths } from "../../../enforcer/git/client.ts";
import type { FileToCommit } from "../../../enforcer/git/commit.ts";
import type { EventOf } from "../events.ts";
import type { Session } from "../session.ts";

export const MAX_PATCH_CHARACTERS = 40_000;
/** The user's git settings must not change the patch's form. */
export const PLAIN_DIFF = ["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"];

export interface CycleCommit {
  subject: string;
  body?: string;
  /** The paths whose diff a report shows. */
  shown: string[];
  files?: FileToCommit[];
}

/** Kept in the journal, so that a report outlives the branch. A patch that git cannot give never stops a session. */
async function patchOf({ root, journal }: Session, commit: string, paths: string[]): Promise<string | undefined> {
  if (paths.length === 0) return undefined;
  const { lastCommit } = journal.state;
  const command = lastCommit ? ["diff", lastCommit, commit] : ["show", "--format=", "--no-show-signature", commit];
  const args = ["-c", "core.quotePath=false", ...command, ...PLAIN_DIFF, ...literalPaths(paths)];
  const patch = await git(root, args).catch(() => undefined);
  if (patch === undefined || patch.length <= MAX_PATCH_CHARACTERS) return patch;
  return `${patch.slice(0, MAX_PATCH_CHARACTERS)}\n\\ The rest is cut off. See git show ${commit}`;
}

/** Commits the cycle, and gives the event for its mode to record. */
export async function commitCycle(
  session: Session,
  { subject, body, shown, files }: CycleCommit,
): Promise<EventOf<"committed">> {
  const commit = await session.workspace.commit([subject, body].filter(Boolean).join("\n\n"), files);
  return { type: "committed", commit, subject, patch: await patchOf(session, commit, shown) };
}
