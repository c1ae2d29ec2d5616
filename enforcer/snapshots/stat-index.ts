import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { privateGit, splitAtNul } from "./git.ts";
import type { Repository } from "./repository.ts";

/** git compares ctimes in whole seconds, so it is reliable only for files that were last changed before that. */
export const SETTLE_MS = 2100;

/**
 * A throw-away git index, used only because git checks the stamps of many files far faster than Node does.
 * Each belongs to one scanner, so there is no lock to share. When it fails, the caller checks every file itself.
 */
export class StatIndex {
  private readonly repository: Repository;
  private readonly root: string;
  private readonly file: string;

  constructor(repository: Repository, root: string) {
    this.repository = repository;
    this.root = root;
    this.file = repository.path("scratch", `index-${randomUUID()}`);
  }

  /** Tells whether the index now holds exactly these paths. */
  async rebuild(paths: string[]): Promise<boolean> {
    rmSync(this.file, { force: true });
    const input = paths.map((path) => `${path}\0`).join("");
    try {
      await this.git(["update-index", "--add", "--info-only", "-z", "--stdin"], input);
      // git skips names that it does not allow, such as `.GIT`, without failing.
      return splitAtNul(await this.git(["ls-files", "-z"])).length === paths.length;
    } catch {
      return false;
    }
  }

  /** The paths whose stamp has changed since the rebuild, or undefined when the index is lost or damaged. */
  async touched(): Promise<string[] | undefined> {
    const output = await this.git(["diff-files", "--name-only", "-z"]).catch(() => undefined);
    return output && existsSync(this.file) ? splitAtNul(output) : undefined;
  }

  private git(args: string[], input?: string): Promise<Buffer> {
    const env = { GIT_WORK_TREE: this.root, GIT_INDEX_FILE: this.file };
    return privateGit(this.repository.dir, args, { cwd: this.root, env, input });
  }
}
