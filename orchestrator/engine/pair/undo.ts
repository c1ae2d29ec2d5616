import { lazily } from "../../../enforcer/lazy.ts";
import { shorten } from "../../../enforcer/text.ts";
import type { Role } from "../../../roles/card.ts";
import type { Scope } from "../briefing.ts";
import type { Session } from "../session.ts";

const MOST_PATCH_CHARACTERS = 6000;
/** A diff of more takes long, and could not be shown anyway. */
const MOST_FILE_CHARACTERS = 200_000;

/** Takes back a role's work since a checkpoint, and keeps the diff for its next turn. */
export async function undoEdit(
  { journal, workspace }: Session,
  role: Role,
  { allows }: Scope,
  checkpoint: string,
  reason: string,
): Promise<void> {
  const { store } = workspace;
  // It loads pi, which a mode without turns does not need.
  const { diffOf } = await lazily(() => import("../../../roles/tools.ts"));
  const edited = await store.take();
  let patch = "";
  for (const path of await workspace.rollBack(checkpoint, allows, reason)) {
    const textIn = async (id: string): Promise<string> =>
      shorten((await store.read(id, path)) ?? "", MOST_FILE_CHARACTERS);
    patch += diffOf(path, await textIn(checkpoint), await textIn(edited));
  }
  if (patch) journal.record({ type: "edit-undone", role, patch: shorten(patch, MOST_PATCH_CHARACTERS) });
}
