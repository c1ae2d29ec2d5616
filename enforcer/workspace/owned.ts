import { readIfThere, replaceFile } from "../disk.ts";
import { type FileToCommit, wholeFile } from "../git/commit.ts";
import { inGit, isSame, onDisk, type Version } from "../git/versions.ts";
import type { Change, Tree } from "../snapshots/tree.ts";
import { Workspace, type WorkspaceOptions } from "./workspace.ts";

/** The checkpoint that holds the files as the session last knew them. */
const KNOWN = "known";

export interface Ownership {
  paths: string[];
  /** False for a learner's files, which are never written again behind their back. */
  areRoles: boolean;
  /** The session's own last commit. */
  lastCommit(): string | undefined;
}

/** A workspace in which the session owns whole files, as it does in a problem's folder. */
export class OwnedWorkspace extends Workspace {
  private readonly ownership: Ownership;
  private known: Tree | undefined;
  private readonly written = new Set<string>();

  constructor(options: WorkspaceOptions, ownership: Ownership) {
    super(options);
    this.ownership = ownership;
  }

  override async checkpoint(name: string): Promise<string> {
    const id = await super.checkpoint(name);
    await this.remember();
    return id;
  }

  async write(path: string, content: string): Promise<void> {
    await this.check();
    const present = readIfThere(this.root, path);
    const isOurs =
      present === undefined || this.written.has(present) || isSame(onDisk(this.root, path), await this.committed(path));
    if (isOurs && present === readIfThere(this.root, path)) replaceFile(this.root, path, content);
    else if (present !== content) {
      const reason = "edited while a role was working";
      this.store.changeUsersFile(path, reason, () => content);
      this.options.onUndone([path], reason);
    }
    this.noteOwn([content]);
    await this.remember();
  }

  /** Texts that are not the user's work, although no commit holds them. */
  noteOwn(texts: string[]): void {
    for (const text of texts) this.written.add(text);
  }

  async restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]> {
    await this.check();
    const changes = await this.store.restore(checkpoint, reason, only);
    if (changes.length > 0) await this.remember();
    return changes;
  }

  override async commit(message: string, files?: FileToCommit[]): Promise<string> {
    const commit = await super.commit(message, files);
    await this.remember();
    return commit;
  }

  protected work(): FileToCommit[] {
    return this.ownership.paths.map((path) => wholeFile(this.root, path));
  }

  protected async putBack(): Promise<string[]> {
    const { root, store, ownership } = this;
    if (!ownership.areRoles) return [];
    const id = this.known ? undefined : await this.pinned(KNOWN);
    if (id) this.known = await store.load(id);
    if (!this.known) return [];
    const gone = new Map<string, Version>();
    for (const path of ownership.paths) {
      const [known, present] = [await store.versionIn(this.known, path), onDisk(root, path)];
      if (!known || isSame(known, present)) continue;
      if (!present || isSame(present, await this.committed(path))) gone.set(path, known);
    }
    await store.put(gone, "the pair's work was written again", this.known);
    return [...gone.keys()];
  }

  private async committed(path: string): Promise<Version> {
    const commit = this.ownership.lastCommit();
    return commit ? inGit(this.root, commit, path, [onDisk(this.root, path)]).catch(() => null) : null;
  }

  private async remember(): Promise<void> {
    this.known = await this.store.load(await this.pin(KNOWN));
  }
}
