import { currentBranch } from "../../../enforcer/git/repository.ts";
import { type Edit, inGit, isSame, onDisk } from "../../../enforcer/git/versions.ts";
import { ownedPaths, sessionFiles } from "./files.ts";
import type { ExerciseState } from "./state.ts";

/** How the session's files differ from HEAD. On another branch, only those that have come along untracked are its own. */
export async function uncommittedFiles(root: string, state: ExerciseState): Promise<Edit[]> {
  const { ownTexts, start } = state;
  const { oracle, postMortem } = sessionFiles(state);
  const isOnBranch = (await currentBranch(root)) === start.branch;
  const written = [oracle, postMortem].filter((path) => ownTexts.includes(String(onDisk(root, path)?.content)));
  const edits: Edit[] = [];
  for (const path of [...ownedPaths(state), ...written]) {
    const to = onDisk(root, path);
    const from = await inGit(root, "HEAD", path, [to]);
    if (!isSame(from, to) && (isOnBranch || !from)) edits.push({ path, from, to });
  }
  return edits;
}
