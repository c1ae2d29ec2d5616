import { existsSync } from "node:fs";
import { UserError } from "../errors.ts";
import { commitFiles, type FileToCommit, type SetUp, setUpOf } from "../git/commit.ts";
import { branchCheck, LeftBranch } from "../git/repository.ts";
import type { SnapshotStore } from "../snapshots/store.ts";
import type { Change, Tree } from "../snapshots/tree.ts";
import { listed } from "../text.ts";
import { guarded, keptInDoubt, type Policy, type WatchResult } from "./watch.ts";

export interface WorkspaceOptions {
  store: SnapshotStore;
  branch: string;
  /** Keeps this session's checkpoints apart from others in the store. */
  name: string;
  signal: AbortSignal;
  gitConfig?: string[];
  /** False until the session has entered its branch. */
  hasBegun(): boolean;
  /** Nothing more may be written or paid for. */
  onLeft(error: UserError): void;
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
  private readonly isOnBranch: () => Promise<boolean>;
  private setUp: SetUp | undefined;

  constructor(options: WorkspaceOptions) {
    this.root = options.store.root;
    this.store = options.store;
    this.options = options;
    this.isOnBranch = branchCheck(this.root, options.branch);
  }

  /** A role's write. Throws WriteRefused. */
  abstract write(path: string, content: string): Promise<void>;

  /** `rollBack` without a report. */
  abstract restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]>;

  /** The roles' work since the last commit. */
  protected abstract work(): FileToCommit[];

  /** Writes again the roles' work that `git stash` or `git restore` has taken off the disk, and returns its paths. */
  protected abstract putBack(): Promise<string[]>;

  /** The user's git may have changed the files. Says whether they were in order, and throws if they are another branch's. */
  async check(): Promise<boolean> {
    const { hasBegun, onNotice } = this.options;
    if (!hasBegun()) return true;
    await this.checkBranch();
    const paths = await this.putBack();
    if (paths.length > 0) onNotice(`The pair's uncommitted work had left ${listed(paths)}, and is written again.`);
    return paths.length === 0;
  }

  async checkBranch(): Promise<void> {
    const { hasBegun, branch, onLeft } = this.options;
    const isThere = existsSync(this.root);
    if (isThere && (!hasBegun() || (await this.isOnBranch()))) return;
    const error = isThere
      ? new LeftBranch(branch)
      : new UserError(`The workspace ${this.root} was moved or deleted.`, "Resume where it is now.");
    onLeft(error);
    throw error;
  }

  /** A pinned snapshot that can be rolled back to. */
  async checkpoint(name: string): Promise<string> {
    await this.check();
    const id = await this.pin(name);
    return (await this.check()) ? id : this.pin(name);
  }

  pinned(name: string): Promise<string | undefined> {
    return this.store.kept(`session/${this.options.name}/${name}`);
  }

  /** A snapshot that stays readable however long the session is paused. A later one of the same name replaces it. */
  async pin(name: string, tree?: Tree): Promise<string> {
    const id = tree ? this.store.save(tree) : await this.store.take();
    await this.store.keep(`session/${this.options.name}/${name}`, id);
    return id;
  }

  releaseCheckpoints(namePrefix = ""): Promise<void> {
    return this.store.release(`session/${this.options.name}/${namePrefix}`);
  }

  /** Takes back the roles' changes to these paths since a checkpoint, and returns the paths that had some. */
  async rollBack(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<string[]> {
    return this.report(await this.restore(checkpoint, only, reason), reason);
  }

  /** Runs something that can write, and undoes its changes to locked paths. */
  async guarded<Result>(
    policy: Policy,
    action: (before: Tree) => Promise<Result>,
  ): Promise<{ result: Result; undone: string[] }> {
    let undone: string[] = [];
    const report = (outcome: WatchResult): void => {
      undone = this.report(outcome.undone, policy.reason);
      const { paths, point } = keptInDoubt(this.store, outcome, { ...policy, isLocked });
      const earlier = point ? ` If that was not you: tdd-pair recover ${point}` : "";
      if (paths.length > 0)
        this.options.onNotice(
          `Locked files changed while the pair's code ran, and stay so: ${listed(paths)}.${earlier}`,
        );
    };
    let isOnBranch = true;
    // What differs on another branch is the work of the user's `git switch`.
    const isLocked = (path: string): boolean => isOnBranch && policy.isLocked(path);
    const result = await guarded(this.store, { ...policy, isLocked, report }, (before) =>
      action(before).finally(async () => {
        isOnBranch = !this.options.hasBegun() || (await this.isOnBranch());
      }),
    );
    return { result, undone };
  }

  /** Commits the roles' work, with `files` added or put in its place, and returns HEAD. */
  async commit(message: string, files: FileToCommit[] = []): Promise<string> {
    await this.check();
    const { branch, signal, gitConfig, onNotice } = this.options;
    const all = new Map([...this.work(), ...files].map((file) => [file.path, file]));
    this.setUp ??= await setUpOf(this.root);
    const { commit, conflicts, leftStaged } = await commitFiles(this.root, {
      branch,
      files: [...all.values()],
      message,
      signal,
      gitConfig,
      setUp: this.setUp,
    });
    for (const path of conflicts) onNotice(`${path} is left uncommitted: you have committed other lines there.`);
    for (const path of leftStaged) onNotice(`You have staged another version of ${path}, which stays in git's index.`);
    return commit;
  }

  private report(changes: Change[], reason: string): string[] {
    const paths = changes.map(({ path }) => path);
    if (paths.length > 0) this.options.onUndone(paths, reason);
    return paths;
  }
}
