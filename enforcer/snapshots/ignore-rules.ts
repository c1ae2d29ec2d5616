import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { askUsersGit, splitAtNul } from "./git.ts";

/** The text of one ignore file, and the folder that it governs: "" or a path with a closing slash. */
export interface IgnoreFile {
  base: string;
  text: string;
}

export interface UsersIgnores {
  /** Absolute paths of the global ignore file and `info/exclude`, weakest first. */
  excludeFiles: string[];
  /** Files that the user's repository tracks although a rule ignores them. */
  tracked: string[];
}

export async function findUsersIgnores(root: string): Promise<UsersIgnores> {
  const [global, local, tracked] = await Promise.all([
    askUsersGit(root, ["config", "--path", "core.excludesFile"]),
    askUsersGit(root, ["rev-parse", "--git-path", "info/exclude"]),
    askUsersGit(root, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]),
  ]);
  const usualGlobal = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const files = [global.trim() || usualGlobal, local.trim() || ".git/info/exclude"];
  return { excludeFiles: files.map((file) => resolve(root, file)), tracked: splitAtNul(tracked) };
}

/** An ignore file that cannot be read has no rules, as in git. That can only make a snapshot hold more. */
export function readIgnoreFile(path: string, base: string): IgnoreFile {
  try {
    return { base, text: statSync(path).isFile() ? readFileSync(path, "utf8") : "" };
  } catch {
    return { base, text: "" };
  }
}

/** The ignore files in force in one folder. Equal `key`s mean equal rules. */
export class IgnoreRules {
  readonly key: string;
  private readonly file: IgnoreFile;
  private readonly weaker: IgnoreRules | undefined;
  private compiled: Ignore | undefined;

  constructor(file: IgnoreFile, weaker?: IgnoreRules) {
    this.file = file;
    this.weaker = weaker;
    this.key = `${weaker?.key}\0${file.base}\0${file.text}`;
  }

  /** For a path whose parent is not ignored. A folder's path ends in a slash. */
  ignores(path: string): boolean {
    this.compiled ??= ignore({ ignorecase: false, allowRelativePaths: true }).add(this.file.text);
    const relative = path.slice(this.file.base.length);
    const parent = relative.replace(/[^/]+\/?$/, "");
    // An ignore file of higher precedence re-includes the parent, so this file's rule must not hide its contents.
    if (parent && this.compiled.ignores(parent)) this.compiled.add(`!/${parent.replace(/[\\*?[\]]/g, "\\$&")}`);
    const { ignored, unignored } = this.compiled.test(relative);
    return ignored || (!unignored && this.weaker?.ignores(path) === true);
  }
}
