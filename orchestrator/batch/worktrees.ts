import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import pLimit from "p-limit";
import { isWithin, namesIn, statOf } from "../../enforcer/disk.ts";
import { git, gitSucceeds } from "../../enforcer/git/client.ts";
import { gitPaths, prefixOf } from "../../enforcer/git/repository.ts";
import { splitAtNul } from "../../enforcer/snapshots/git.ts";
import { parentsOf } from "../../enforcer/snapshots/tree.ts";
import { BATCH, stateFolder, WORKTREES } from "../../enforcer/state-folder.ts";
import type { LanguageName } from "../../languages/registry.ts";
import { noteRoot } from "../engine/moved-state.ts";
import { layoutOf } from "../exercise/problem/layout.ts";
import type { Problem } from "../exercise/problem/problem.ts";

/** Named after its branch, so that each language has its own. */
export function worktreeOf(problem: Problem, language: LanguageName): string {
  return basename(layoutOf(problem, language).branch);
}

/** A batch's git worktrees, in the state folder. */
export class Worktrees {
  /** husky's hooks lie in an ignored folder, which only the user's own checkout has. */
  readonly gitConfig: string[];
  private readonly root: string;
  /** The workspace's path inside its repository. */
  private readonly prefix: string;
  // Git's list of worktrees is not safe against two changes at once.
  private readonly queue = pLimit(1);

  private constructor(root: string, prefix: string, hooks: string) {
    this.root = root;
    this.prefix = prefix;
    this.gitConfig = [`core.hooksPath=${hooks}`];
  }

  static async open(root: string): Promise<Worktrees> {
    for (const name of [WORKTREES, BATCH]) mkdirSync(join(stateFolder(root), name), { recursive: true });
    noteRoot(root);
    const [hooks = ""] = await gitPaths(root, ["hooks"]);
    return new Worktrees(root, await prefixOf(root), hooks);
  }

  /** Where the workspace lies in the worktree of this name. */
  workspace(name: string): string {
    return join(this.path(name), this.prefix);
  }

  /** Checks `commit` out afresh. */
  async create(name: string, commit: string, signal?: AbortSignal): Promise<string> {
    await this.setAside(name);
    // Forced twice, to replace an entry that a kill left registered or locked.
    await this.git(["worktree", "add", "--force", "--force", "--detach", this.path(name), commit], signal);
    return this.link(name);
  }

  /** Makes a worktree that was parked whole again. One that was deleted is checked out at `commit`. */
  async reopen(name: string, commit: string, signal?: AbortSignal): Promise<string> {
    if (!existsSync(this.path(name))) return this.create(name, commit, signal);
    await this.unpark(name);
    return this.link(name);
  }

  /** Removes the unchanged files outside `dir`, so that a stopped problem does not hold a copy of the repository. */
  async park(name: string, dir: string): Promise<void> {
    const top = this.path(name);
    const list = async (...options: string[]): Promise<string[]> =>
      splitAtNul(await git(top, ["ls-files", "-z", ...options]));
    const changed = new Set(await list("--modified"));
    const spare = (await list()).filter(
      (path) => !changed.has(path) && !isWithin(this.prefix + dir, path) && !path.endsWith(".gitignore"),
    );
    for (const path of spare) if (!statOf(join(top, path))?.isDirectory()) rmSync(join(top, path), { force: true });
    for (const folder of [...new Set(spare.flatMap(parentsOf))].sort().reverse()) {
      if (namesIn(join(top, folder)).length === 0) rmSync(join(top, folder), { recursive: true, force: true });
    }
  }

  /** Git refuses while the worktree holds anything uncommitted, and then it stays. Says whether it is gone. */
  async remove(name: string): Promise<boolean> {
    if (!existsSync(this.path(name))) return true;
    await this.unpark(name);
    for (const { link } of this.packages(name)) if (statOf(link)?.isSymbolicLink()) rmSync(link);
    await this.git(["worktree", "remove", this.path(name)]).catch(() => {});
    return !existsSync(this.path(name));
  }

  /** Frees a name. A worktree with uncommitted files is renamed, and its new path returned. It is parked around `dir`. */
  async setAside(name: string, dir?: string): Promise<string | undefined> {
    if (await this.remove(name)) return undefined;
    if (dir) await this.park(name, dir);
    const aside = this.path(`${name}-kept-${Date.now()}`);
    renameSync(this.path(name), aside);
    await this.git(["worktree", "repair", aside]).catch(() => {});
    return aside;
  }

  /** A finished session's snapshots serve nothing without its worktree. Its journal stays. */
  async finish(name: string): Promise<void> {
    if (await this.remove(name))
      rmSync(join(stateFolder(this.root), BATCH, name, "snapshots"), { recursive: true, force: true });
  }

  private async unpark(name: string): Promise<void> {
    await gitSucceeds(this.path(name), ["checkout-index", "--all", "--quiet", "--index"]);
  }

  /** The user's linters and commit hooks need their packages, from the workspace up to the top of the repository. */
  private packages(name: string): { link: string; target: string }[] {
    return ["", ...parentsOf(this.prefix)].map((folder, depth, all) => ({
      link: join(this.path(name), folder, "node_modules"),
      target: join(this.root, "../".repeat(all.length - 1 - depth), "node_modules"),
    }));
  }

  private link(name: string): string {
    for (const { link, target } of this.packages(name)) {
      mkdirSync(dirname(link), { recursive: true });
      if (statOf(link)?.isSymbolicLink() && !existsSync(link)) rmSync(link);
      if (existsSync(target) && !existsSync(link)) symlinkSync(target, link);
    }
    return this.workspace(name);
  }

  private path(name: string): string {
    return join(realpathSync.native(stateFolder(this.root)), WORKTREES, name);
  }

  private git(args: string[], signal?: AbortSignal): Promise<unknown> {
    return this.queue(() => git(this.root, args, { signal }));
  }
}
