import { commitFiles, type FileToCommit } from "../git/commit.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import type { Change, Tree } from "../snapshots/tree.ts";
import { guarded, type Policy, type WatchResult } from "./watch.ts";

export interface WorkspaceOptions {
  store: SnapshotStore;
  branch: string;
  /** Keeps this session's checkpoints apart from others in the store. */
  name: string;
  onUndone(paths: string[], reason: string): void;
  onNotice(text: string): void;
}

/** A write that would harm the user's work. Its message is for the model that tried it. */
export class WriteRefused extends Error {
  readonly path: string;

  constructor(path: string, reason: string) {
    super(`${path} ${reason}`);
    this.path = path;
  }
}

/** The files that roles change. Whatever is undone here can be had again with `tdd-pair recover`. */
export abstract class Workspace {
  readonly root: string;
  readonly store: SnapshotStore;
  protected readonly options: WorkspaceOptions;

  constructor(options: WorkspaceOptions) {
    this.root = options.store.root;
    this.store = options.store;
    this.options = options;
  }

  /** A role's write. Throws WriteRefused. */
  abstract write(path: string, content: string): Promise<void>;

  /** `rollBack` without a report. */
  abstract restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]>;

  /** The roles' work since the last commit. */
  protected abstract work(): FileToCommit[];

  /** A snapshot that stays readable however long the session is paused. A later one of the same name replaces it. */
  async checkpoint(name: string): Promise<string> {
    const id = await this.store.take();
    await this.store.keep(`session/${this.options.name}/${name}`, id);
    return id;
  }

  releaseCheckpoints(): Promise<void> {
    return this.store.release(`session/${this.options.name}/`);
  }

  /** Takes back the roles' changes to these paths since a checkpoint. */
  async rollBack(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<void> {
    this.report(await this.restore(checkpoint, only, reason), reason);
  }

  /** Runs something that can write, and undoes its changes to locked paths. */
  async guarded<Result>(
    policy: Policy,
    action: (before: Tree) => Promise<Result>,
  ): Promise<{ result: Result; undone: string[] }> {
    let undone: string[] = [];
    const report = (outcome: WatchResult): void => {
      undone = this.report(outcome.undone, policy.reason);
    };
    return { result: await guarded(this.store, { ...policy, report }, action), undone };
  }

  /** Commits the roles' work, with `files` added or put in its place, and returns HEAD. */
  async commit(message: string, files: FileToCommit[] = []): Promise<string> {
    const all = new Map([...this.work(), ...files].map((file) => [file.path, file]));
    const { commit, conflicts } = await commitFiles(this.root, this.options.branch, [...all.values()], message);
    for (const path of conflicts)
      this.options.onNotice(`${path} is left uncommitted: you have committed other lines there.`);
    return commit;
  }

  private report(changes: Change[], reason: string): string[] {
    const paths = changes.map(({ path }) => path);
    if (paths.length > 0) this.options.onUndone(paths, reason);
    return paths;
  }
}
