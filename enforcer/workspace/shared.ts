import { join } from "node:path";
import { statOf, writeAtomically } from "../disk.ts";
import { canBeCommitted } from "../git/repository.ts";
import { carryOver, type Edit, inGit, isSame, onDisk, type Version } from "../git/versions.ts";
import { projectPaths } from "../locks/paths.ts";
import { type Change, isUnseen, type Tree, treeOf } from "../snapshots/tree.ts";
import { takeBack } from "./take-back.ts";
import { Workspace, type WorkspaceOptions, WriteRefused } from "./workspace.ts";

const MOST_FILES_A_COMMAND = 200;
const USERS_WORK =
  "holds uncommitted work of the user's, which this change would alter, drop or adjoin. Keep those lines as they are (git diff shows them), and change other lines or another file. A file that the user has never committed is locked whole.";

/** The roles' edits since the last commit, kept where they survive a crash. */
export interface EditLog {
  /** What the edits add up to for each file: all of them, or those after a checkpoint. */
  net(since?: string): Edit[];
  append(edits: Edit[]): void;
  mark(checkpoint: string): void;
}

function reversed({ path, from, to }: Edit): Edit {
  return { path, from: to, to: from };
}

/**
 * A workspace whose files hold the user's work and the roles', mixed. The log holds each file as it would be with the
 * roles' changes alone. Commits and rollbacks go by the log, and so spare the user's work.
 */
export class SharedWorkspace extends Workspace {
  private readonly log: EditLog;

  constructor(options: WorkspaceOptions, log: EditLog) {
    super(options);
    this.log = log;
  }

  override async checkpoint(name: string): Promise<string> {
    const id = await super.checkpoint(name);
    this.log.mark(id);
    return id;
  }

  async write(name: string, content: string): Promise<void> {
    const { root, store } = this;
    await this.check();
    const path = projectPaths(root, join(root, name)).at(-1) ?? name;
    if (isUnseen(await store.look(), path) || !(await canBeCommitted(root, path))) {
      throw new WriteRefused(
        path,
        "is ignored by git, or belongs to a dependency. Write only files that can be committed.",
      );
    }
    let isWritten = false;
    while (!isWritten) isWritten = await this.writeOver(path, onDisk(root, path), Buffer.from(content));
  }

  /** Logs what a role's command has changed between two trees. Returns the paths that must be put back instead, and why. */
  async adopt(before: Tree, after: Tree, paths: string[]): Promise<Map<string, string>> {
    if (paths.length > MOST_FILES_A_COMMAND) {
      return new Map(paths.map((path) => [path, `is one of over ${MOST_FILES_A_COMMAND} changed files.`]));
    }
    const edits: Edit[] = [];
    const refused = new Map<string, string>();
    for (const path of paths) {
      const from = await this.store.versionIn(before, path);
      if (from === undefined || !(await canBeCommitted(this.root, path))) continue;
      const to =
        after.files.get(path)?.kind === "unsaved" ? onDisk(this.root, path) : await this.store.versionIn(after, path);
      const edit = await this.ownPart({ path, from, to: to ?? null });
      if (edit) edits.push(edit);
      else refused.set(path, USERS_WORK);
    }
    this.log.append(edits);
    return refused;
  }

  async restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]> {
    const { store, log } = this;
    await this.check();
    const edits = log.net(checkpoint).filter(({ path }) => only(path));
    if (edits.length === 0) return [];
    const { undone, conflicts } = await takeBack(store, edits, await store.load(checkpoint), reason);
    for (const path of conflicts)
      this.options.onNotice(`${path} is not rolled back: you have edited the pair's lines in it.`);
    log.append(edits.map(reversed));
    return undone;
  }

  work(since?: string): Edit[] {
    return this.log.net(since);
  }

  protected async putBack(): Promise<string[]> {
    const gone = this.work().filter(({ path, from }) => isSame(onDisk(this.root, path), from));
    await this.store.put(
      new Map(gone.map(({ path, to }) => [path, to])),
      "the pair's work was written again",
      treeOf([]),
    );
    return gone.map(({ path }) => path);
  }

  /** False if the user has saved the file meanwhile. */
  private async writeOver(path: string, from: Version, content: Buffer): Promise<boolean> {
    const { root, store, log } = this;
    const edit = await this.ownPart({ path, from, to: { mode: from?.mode ?? "100644", content } });
    if (!edit) throw new WriteRefused(path, USERS_WORK);
    if (!isSame(edit.from, from)) store.preserve(store.capture([path]), "your lines, before a role wrote beside them");
    // Logged first: after a crash, a write that the log lacks would be taken for the user's own.
    log.append([edit]);
    let isWritten = false;
    try {
      const onlyIf = (): boolean => isSame(onDisk(root, path), from);
      isWritten = writeAtomically(join(root, path), content, { mode: statOf(join(root, path))?.mode, onlyIf });
    } finally {
      if (!isWritten) log.append([reversed(edit)]);
    }
    return isWritten;
  }

  /** A role's change on the disk, as an edit for the log. Undefined when it would alter or drop the user's work. */
  private async ownPart(change: Edit): Promise<Edit | undefined> {
    const { path } = change;
    const open = this.work().find((edit) => edit.path === path);
    const from = open ? open.to : await inGit(this.root, "HEAD", path, [change.from]);
    const to = await carryOver(change.from, change.to, from);
    if (to === undefined) return undefined;
    const undone = await carryOver(to, from, change.to);
    const isClean = from && change.from?.content.equals(from.content);
    return isClean || (undone !== undefined && isSame(undone, change.from)) ? { path, from, to } : undefined;
  }
}
