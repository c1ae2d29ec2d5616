// State is filed by a workspace's path, so it must follow when the workspace is renamed.
import { cpSync, existsSync, globSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { namesIn, readIfThere, unlessUnreachable, writeAtomically } from "../../enforcer/disk.ts";
import { git, gitSucceeds } from "../../enforcer/git/client.ts";
import { BATCH, batchStateFolder, stateFolder, stateHome, WORKTREES } from "../../enforcer/state-folder.ts";
import { journalsIn, readEach, rootInJournal, type StoredSession } from "./stored-sessions.ts";
import { liveOwner } from "./workspace-lock.ts";

const ROOT_FILE = "root.json";
const SESSIONS_TRIED = 5;
const rootSchema = z.object({ version: z.literal(1), root: z.string() });
const committedSchema = z.object({ commit: z.string().regex(/^[0-9a-f]+$/) });

/** For when no journal says where the workspace is: after a move, and for a batch. */
export function noteRoot(root: string): void {
  writeAtomically(join(stateFolder(root), ROOT_FILE), JSON.stringify({ version: 1, root }));
}

export function notedRoot(folder: string): string | undefined {
  try {
    return rootSchema.parse(JSON.parse(readIfThere(folder, ROOT_FILE) ?? "")).root;
  } catch {
    return undefined;
  }
}

function otherFolders(own: string): { folder: string; root: string }[] {
  const projects = join(stateHome(), "projects");
  return namesIn(projects).flatMap((name) => {
    const folder = join(projects, name);
    const root = folder === own ? undefined : (notedRoot(folder) ?? unlessUnreachable(() => rootInJournal(folder)));
    return root ? [{ folder, root }] : [];
  });
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  // Snapshots are named by their content and journals by their time, so the two folders cannot disagree.
  if (existsSync(to)) cpSync(from, to, { recursive: true, force: false, verbatimSymlinks: true });
  else renameSync(from, to);
  rmSync(from, { recursive: true, force: true });
}

function latestSessions(folder: string): StoredSession[] {
  const folders = [folder, ...namesIn(join(folder, BATCH)).map((name) => join(folder, BATCH, name))];
  const paths = folders.flatMap(journalsIn).slice(0, SESSIONS_TRIED);
  return [...readEach(paths.map((path) => ({ path })))];
}

/** A session's commit is proof. Before its first commit, there are only its branch and its folder to go by. */
async function findOwnAmong(root: string, folders: string[]): Promise<string[]> {
  const signs = folders.flatMap((folder) =>
    latestSessions(folder).flatMap(({ start, lines, isFinished }) => {
      const commit = lines.map((line) => committedSchema.safeParse(line).data?.commit).findLast(Boolean);
      const isPlausible = commit ?? (!isFinished && (start.dir === "." || existsSync(join(root, start.dir))));
      return isPlausible ? [{ folder, name: commit ?? `refs/heads/${start.branch}` }] : [];
    }),
  );
  if (signs.length === 0) return [];
  const input = signs.map(({ name }) => `${name}\n`).join("");
  const types = (await git(root, ["cat-file", "--batch-check=%(objecttype)"], { input }).catch(() => "")).split("\n");
  return [...new Set(signs.filter((_, index) => types[index] === "commit").map(({ folder }) => folder))];
}

/** Version 1 noted no root for a batch. Its worktrees are still in git's list, and have lost their way back. */
async function findStrandedBatches(root: string): Promise<string[]> {
  const projects = join(stateHome(), "projects");
  const stranded = globSync(`*/${WORKTREES}/*/.git`, { cwd: projects }).filter((file) => {
    const gitDir = readIfThere(projects, file)
      ?.replace(/^gitdir: /, "")
      .trim();
    return gitDir && !existsSync(gitDir) && !notedRoot(join(projects, file, "../../.."));
  });
  const listed = stranded.length > 0 ? await git(root, ["worktree", "list", "--porcelain"]).catch(() => "") : "";
  return stranded
    .filter((file) => listed.includes(`/${dirname(file)}\n`))
    .map((file) => join(projects, file, "../../.."));
}

/** Brings a workspace the state that it had under another name. */
export async function followMove(root: string): Promise<void> {
  const own = stateFolder(root);
  if (journalsIn(own).length === 0 && !existsSync(join(own, BATCH))) {
    const others = otherFolders(own).filter((other) => !batchStateFolder(other.root));
    const found = (path: string): string | undefined => unlessUnreachable(() => realpathSync.native(path));
    const homeless = others.filter((other) => !found(other.root)).map(({ folder }) => folder);
    const respelled = others.filter((other) => found(other.root) === root).map(({ folder }) => folder);
    const folders = [
      ...respelled,
      ...(await findOwnAmong(root, homeless)),
      ...(await findStrandedBatches(root)),
    ].filter((folder) => !liveOwner(folder));
    for (const folder of new Set(folders)) {
      gatherBatchState(folder);
      move(folder, own);
      noteRoot(root);
    }
    const worktrees = namesIn(join(own, WORKTREES)).map((name) => join(own, WORKTREES, name));
    if (folders.length > 0 && worktrees.length > 0) await gitSucceeds(root, ["worktree", "repair", ...worktrees]);
  }
  unlessUnreachable(() => gatherBatchState(own));
}

/** Version 1 filed each session of a batch as a project of its own. */
function gatherBatchState(own: string): void {
  if (!existsSync(join(own, WORKTREES)) || existsSync(join(own, BATCH))) return;
  for (const { folder, root } of otherFolders(own)) {
    const target = batchStateFolder(root);
    if (target && dirname(target) === join(own, BATCH)) move(folder, target);
  }
  mkdirSync(join(own, BATCH), { recursive: true });
}
