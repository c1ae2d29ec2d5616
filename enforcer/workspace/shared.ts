import { join } from "node:path";
import { canBeCommitted } from "../git/repository.ts";
import { carryOver, inGit, isSame, modeOf, onDisk, putOnDisk, type Version } from "../git/versions.ts";
import { projectPaths } from "../locks/paths.ts";
import { type Change, isUnseen, type Tree } from "../snapshots/tree.ts";
import { Workspace, type WorkspaceOptions, WriteRefused } from "./workspace.ts";

const MOST_FILES_A_COMMAND = 200;
const USERS_WORK =
  "holds uncommitted work of the user's, which this change would alter, drop or adjoin. Keep those lines as they are (git diff shows them), and change other lines or another file. A file that the user has never committed is locked whole.";

export interface Edit {
  path: string;
  from: Version;
  to: Version;
}

/** The roles' edits since the last commit, kept where they survive a crash. */
export interface EditLog {
  /** What the edits add up to for each file: all of them, or those after a checkpoint. */
  net(since?: string): Edit[];
  append(edits: Edit[]): void;
  mark(checkpoint: string): void;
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
    const path = projectPaths(root, join(root, name)).at(-1) ?? name;
    if (isUnseen(await store.look(), path) || !(await canBeCommitted(root, path))) {
      throw new WriteRefused(
        path,
        "is ignored by git, or belongs to a dependency. Write only files that can be committed.",
      );
    }
    const from = onDisk(root, path);
    const to: Version = { mode: from?.mode ?? "100644", content: Buffer.from(content) };
    const edit = await this.ownPart({ path, from, to });
    if (!edit) throw new WriteRefused(path, USERS_WORK);
    // Logged first: after a crash, a write that the log lacks would be taken for the user's own.
    this.log.append([edit]);
    putOnDisk(root, path, to);
  }

  /** Logs what a role's command has changed since `before`. Returns the paths that must be put back instead, and why. */
  async adopt(before: { id: string; tree: Tree }, changes: Change[]): Promise<Map<string, string>> {
    if (changes.length > MOST_FILES_A_COMMAND) {
      return new Map(changes.map(({ path }) => [path, `is one of over ${MOST_FILES_A_COMMAND} changed files.`]));
    }
    const edits: Edit[] = [];
    const refused = new Map<string, string>();
    for (const { path } of changes) {
      const entry = before.tree.files.get(path);
      if (entry?.kind === "unsaved" || !(await canBeCommitted(this.root, path))) continue;
      const content = entry && (await this.store.readBytes(before.id, path));
      const from = entry && content ? { mode: modeOf(entry.kind === "link", entry.mode), content } : null;
      const edit = await this.ownPart({ path, from, to: onDisk(this.root, path) });
      if (edit) edits.push(edit);
      else refused.set(path, USERS_WORK);
    }
    this.log.append(edits);
    return refused;
  }

  async restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]> {
    const { root, store, log } = this;
    const edits = log
      .net(checkpoint)
      .flatMap(({ path, from, to }) => (only(path) ? [{ path, from: to, to: from }] : []));
    const targets = new Map<string, Version>();
    for (const { path, from, to } of edits) {
      const target = await carryOver(from, to, onDisk(root, path));
      if (target !== undefined) targets.set(path, target);
      else this.options.onNotice(`${path} is not rolled back: you have edited the pair's lines in it.`);
    }
    // The store makes the recovery point. What the user has written since is then put in again.
    const changes = targets.size > 0 ? await store.restore(checkpoint, reason, (path) => targets.has(path)) : [];
    for (const [path, version] of targets) putOnDisk(root, path, version);
    log.append(edits);
    return changes;
  }

  work(): Edit[] {
    return this.log.net();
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
