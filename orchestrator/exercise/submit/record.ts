// Writes LeetCode's verdict into the post-mortem and the index, and commits that change alone.

import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { changeFile } from "../../../enforcer/disk.ts";
import { causeOf } from "../../../enforcer/errors.ts";
import { commitFiles, type FileToCommit } from "../../../enforcer/git/commit.ts";
import { currentBranch, hasCommit, isRepository } from "../../../enforcer/git/repository.ts";
import { inGit, LINK, onDisk, type Version } from "../../../enforcer/git/versions.ts";
import { SnapshotStore } from "../../../enforcer/snapshots/store.ts";
import { DEFAULT_LANGUAGE } from "../../../languages/registry.ts";
import { plainText } from "../../engine/markdown-text.ts";
import { findUnfinished } from "../../engine/stored-sessions.ts";
import { lockWorkspace } from "../../engine/workspace-lock.ts";
import { postMortemIn } from "../problem/layout.ts";
import { describeVerdict, type Verdict } from "../problem/leetcode/verdict.ts";
import { submissionsChange } from "../wrap-up/index-file.ts";
import { VERDICT_COMMIT, withSubmission } from "../wrap-up/submission-mark.ts";
import type { Solution } from "./solution.ts";

export interface Recorded {
  /** The files that now hold the verdict. */
  recordedIn: string[];
  commit?: string;
  notes: string[];
}

interface Change {
  path: string;
  change(text?: string): string;
}

interface Recording extends Recorded {
  root: string;
  /** Whether HEAD has the code that was judged. Otherwise the verdict would be committed beside other code. */
  canCommit: boolean;
  files: FileToCommit[];
}

/** HEAD's version with the same change, so that the user's edits stay out of the commit. */
function committable({ path, change }: Change, head: Version, before: Version): FileToCommit | undefined {
  if (Boolean(head) !== Boolean(before) || before?.mode === LINK) return undefined;
  if (head && (head.mode === LINK || !isUtf8(head.content))) return undefined;
  const content = Buffer.from(change(head?.content.toString()));
  return { path, from: head, to: { mode: head?.mode ?? "100644", content } };
}

async function apply(recording: Recording, edit: Change): Promise<void> {
  const { root, canCommit, notes } = recording;
  const { path, change } = edit;
  const bytes = existsSync(join(root, path)) ? readFileSync(join(root, path)) : Buffer.alloc(0);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    notes.push(`The verdict is not in ${path}, because that is not UTF-8 text.`);
    return;
  }
  const before = onDisk(root, path);
  const head = await inGit(root, "HEAD", path, [before]).catch(() => null);
  if (!before || head?.content.equals(before.content)) changeFile(root, path, change);
  else (await SnapshotStore.open(root)).changeUsersFile(path, "your edits, before a verdict was recorded", change);
  recording.recordedIn.push(path);
  if (!canCommit) return;
  const file = committable(edit, head, before);
  if (file) recording.files.push(file);
  else notes.push(`${path} is not committed: git does not track it, or it is a link.`);
}

async function record(
  root: string,
  { folder, problem, language, file, source }: Solution,
  verdict: Verdict & { id: string; url: string },
  signal?: AbortSignal,
): Promise<Recorded> {
  const isInGit = (await isRepository(root)) && (await hasCommit(root));
  const judged: Version = { mode: "100644", content: Buffer.from(source) };
  const canCommit = isInGit && (await inGit(root, "HEAD", file, [judged]))?.content.equals(judged.content) === true;
  const recording: Recording = { root, canCommit, files: [], recordedIn: [], notes: [] };
  const { files, recordedIn, notes } = recording;
  const title = problem?.title ?? folder.slug;
  const day = new Date().toISOString().slice(0, 10);
  const words = `${plainText(describeVerdict(verdict))}, on ${day} ([submission ${verdict.id}](${verdict.url}))`;
  // A folder that the user made may have one post-mortem for whatever language.
  const [own, usual] = [postMortemIn(folder.dir, language), postMortemIn(folder.dir, DEFAULT_LANGUAGE)];
  await apply(recording, {
    path: existsSync(join(root, own)) ? own : usual,
    change: (text = `# Post-Mortem: ${plainText(title)}\n`) =>
      withSubmission(text, { language, status: verdict.status }, words),
  });
  const index = recordedIn.length > 0 && submissionsChange(root, folder.dir);
  if (index) await apply(recording, index);
  if (isInGit && !canCommit) notes.push(`The verdict is not committed, since ${file} is not. Commit them together.`);
  if (files.length === 0) return { recordedIn, notes };
  try {
    const message = `${VERDICT_COMMIT} on ${title}\n\n${language}: ${describeVerdict(verdict)}`;
    const { commit } = await commitFiles(root, { branch: await currentBranch(root), files, message, signal });
    return { recordedIn, commit, notes };
  } catch (error) {
    return { recordedIn, notes: [...notes, `The verdict is not committed. ${causeOf(error)}`] };
  }
}

/** Never throws: the user has a verdict, whatever becomes of the record. */
export async function recordVerdict(...parameters: Parameters<typeof record>): Promise<Recorded> {
  const [root, { folder }] = parameters;
  const unrecorded = (why: string): Recorded => ({ recordedIn: [], notes: [`The verdict is not recorded. ${why}`] });
  try {
    if (findUnfinished(root, ({ dir }) => dir === folder.dir))
      return unrecorded("The problem's session is unfinished, and will write the post-mortem. Submit again after it.");
    const unlock = await lockWorkspace(root, "submit");
    return await record(...parameters).finally(unlock);
  } catch (error) {
    return unrecorded(causeOf(error));
  }
}
