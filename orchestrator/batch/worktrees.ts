import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { git } from "../../enforcer/git/client.ts";
import { prefixOf } from "../../enforcer/git/repository.ts";
import { stateFolder } from "../../enforcer/state-folder.ts";

/** A batch's git worktrees, in the state folder. */
export class Worktrees {
  private readonly root: string;
  /** The workspace's path inside its repository. */
  private readonly prefix: string;
  // Git's list of worktrees is not safe against two changes at once.
  private readonly queue = pLimit(1);

  private constructor(root: string, prefix: string) {
    this.root = root;
    this.prefix = prefix;
  }

  static async open(root: string): Promise<Worktrees> {
    mkdirSync(join(stateFolder(root), "worktrees"), { recursive: true });
    return new Worktrees(root, await prefixOf(root));
  }

  /** Where the workspace lies in the worktree of this name. */
  workspace(name: string): string {
    return join(this.path(name), this.prefix);
  }

  /** Checks `commit` out afresh, in place of whatever had this name. */
  async create(name: string, commit: string): Promise<string> {
    rmSync(this.path(name), { recursive: true, force: true });
    // Forced twice, to replace an entry that a kill left registered or locked.
    await this.git("worktree", "add", "--force", "--force", "--detach", this.path(name), commit);
    const workspace = this.workspace(name);
    mkdirSync(workspace, { recursive: true });
    // The user's linters and commit hooks need their packages.
    const packages = join(this.root, "node_modules");
    if (existsSync(packages) && !existsSync(join(workspace, "node_modules")))
      symlinkSync(packages, join(workspace, "node_modules"));
    return workspace;
  }

  /** Git refuses while the worktree holds anything uncommitted, and then it stays. */
  async remove(name: string): Promise<void> {
    if (!existsSync(this.path(name))) return;
    const link = join(this.workspace(name), "node_modules");
    if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(link);
    await this.git("worktree", "remove", this.path(name)).catch(() => {});
  }

  private path(name: string): string {
    return join(realpathSync(stateFolder(this.root)), "worktrees", name);
  }

  private git(...args: string[]): Promise<unknown> {
    return this.queue(() => git(this.root, args));
  }
}
