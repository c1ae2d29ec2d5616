import { readIfThere, replaceFile } from "../disk.ts";
import { type FileToCommit, wholeFile } from "../git/commit.ts";
import { inGit, isSame, onDisk, type Version } from "../git/versions.ts";
import { type Change, partOf, type Tree, treeOf } from "../snapshots/tree.ts";
import { Workspace, type WorkspaceOptions } from "./workspace.ts";

/** The checkpoint that holds the files as the session last wrote them. */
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
  /** Git's last answer for each path, since a file that differs from the pair's is asked about at every step. */
  private readonly lookedUp = new Map<string, { commit?: string; present: Version; version: Version }>();

  constructor(options: WorkspaceOptions, ownership: Ownership) {
    super(options);
    this.ownership = ownership;
  }

  async write(path: string, content: string): Promise<void> {
    const present = onDisk(this.root, path);
    const isOurs = await this.isOwn(path, present);
    await this.check();
    const now = readIfThere(this.root, path);
    if (now === undefined || this.written.has(now) || (isOurs && now === String(present?.content))) {
      replaceFile(this.root, path, content);
    } else if (now !== content) {
      const reason = "edited while a role was working";
      this.store.changeUsersFile(path, reason, () => content);
      this.options.onUndone([path], reason);
    }
    this.noteOwn([content]);
    await this.remember(this.store.capture([path]));
  }

  /** Texts that are not the user's work, although no commit holds them. */
  noteOwn(texts: string[]): void {
    for (const text of texts) this.written.add(text);
  }

  /** What a tool makes of the file as it is now is the user's work only if the file is. */
  async noteRewrite(path: string, text: string): Promise<void> {
    if (await this.isOwn(path, onDisk(this.root, path))) this.noteOwn([text]);
  }

  async restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]> {
    await this.check();
    const changes = await this.store.restore(checkpoint, reason, only);
    const paths = changes.map(({ path }) => path);
    if (paths.length > 0) await this.remember(partOf(await this.store.load(checkpoint), paths));
    return changes;
  }

  override async commit(message: string, files?: FileToCommit[]): Promise<string> {
    await this.check();
    await this.remember(this.store.capture(this.ownership.paths));
    const commit = await super.commit(message, files);
    // A hook may have rewritten them.
    await this.remember(this.store.capture(this.ownership.paths));
    return commit;
  }

  protected work(): FileToCommit[] {
    return this.ownership.paths.map((path) => wholeFile(this.root, path));
  }

  protected async putBack(): Promise<string[]> {
    const { root, store, ownership } = this;
    if (!ownership.areRoles) return [];
    const own = await this.loadKnown();
    const gone = new Map<string, Version>();
    for (const path of ownership.paths) {
      const [known, present] = [await store.versionIn(own, path), onDisk(root, path)];
      if (!known || isSame(known, present)) continue;
      if (!present || isSame(present, await this.committed(path))) gone.set(path, known);
    }
    await this.checkBranch();
    await store.put(gone, "the pair's work was written again", own);
    return [...gone.keys()];
  }

  private async isOwn(path: string, present: Version): Promise<boolean> {
    return !present || this.written.has(String(present.content)) || isSame(present, await this.committed(path));
  }

  private async committed(path: string): Promise<Version> {
    const [commit, present] = [this.ownership.lastCommit(), onDisk(this.root, path)];
    const last = this.lookedUp.get(path);
    if (last && last.commit === commit && isSame(last.present, present)) return last.version;
    const version = commit ? await inGit(this.root, commit, path, [present]).catch(() => null) : null;
    this.lookedUp.set(path, { commit, present, version });
    return version;
  }

  private async loadKnown(): Promise<Tree> {
    const id = this.known ? undefined : await this.pinned(KNOWN);
    this.known ??= id ? await this.store.load(id) : this.store.capture(this.ownership.paths);
    return this.known;
  }

  /** Goes by what the session wrote, and not by a later look at the disk, which the user's git may have changed. */
  private async remember({ files }: Tree): Promise<void> {
    this.known = treeOf([...(await this.loadKnown()).files, ...files]);
    await this.pin(KNOWN, this.known);
  }
}
