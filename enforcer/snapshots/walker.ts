import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { hasCode, stampOf, statOf, trustedStamp } from "../disk.ts";
import { UserError } from "../errors.ts";
import { folderMatcher, matcher } from "../globs.ts";
import { stateHome } from "../state-folder.ts";
import { IgnoreRules, readIgnoreFile, type UsersIgnores } from "./ignore-rules.ts";
import { parentsOf } from "./tree.ts";

const MOST_FILES = 250_000;
const NEVER_ENTERED = /^(node_modules|bower_components|__pycache__|\.(venv|tox|(pytest|mypy|ruff)_cache))$/;
const NOT_ENTERED_IF_IGNORED = /^(venv|site-packages|vendor|target|Pods|\.(yarn|pnpm-store|gradle|next|cache))$/;

/** What one folder directly holds. The same object is returned for as long as it is true. */
export interface Listing {
  folder: string;
  files: string[];
  folders: { path: string; ignored: boolean }[];
  unseen: string[];
  isEmpty: boolean;
}

interface KnownFolder {
  stamp: string | undefined;
  names: Dirent[];
  sorted?: { rulesKey: string; listing: Listing };
}

/** Finds the files that belong in a snapshot. A folder is read again only when its stamp has changed. */
export class Walker {
  private readonly root: string;
  private readonly within: string;
  private readonly excludeFiles: string[];
  private readonly isAlwaysIncluded: (path: string) => boolean;
  private readonly mayHoldIncluded: (folder: string) => boolean;
  /** Files once captured, and their folders with a closing slash. As in git, a later rule does not hide them. */
  private readonly tracked = new Set<string>();
  private known = new Map<string, KnownFolder>();

  /** With `within`, only that folder is walked. */
  constructor(root: string, ignores: UsersIgnores, alwaysInclude: string[], within = "") {
    this.root = root;
    this.within = within;
    this.excludeFiles = ignores.excludeFiles;
    this.isAlwaysIncluded = matcher(alwaysInclude);
    this.mayHoldIncluded = folderMatcher(alwaysInclude);
    for (const path of ignores.tracked) this.track(path);
  }

  walk(): Listing[] {
    const text = this.excludeFiles.map((path) => readIgnoreFile(path, "").text).join("\n");
    const pending = [{ path: this.within, ignored: false, rules: new IgnoreRules({ base: "", text }) }];
    const visited = new Map<string, KnownFolder>();
    const listings: Listing[] = [];
    let fileCount = 0;
    for (const { path, ignored, rules: inherited } of pending) {
      const folder = this.read(path);
      if (!folder) {
        listings.push({ folder: path, files: [], folders: [], unseen: [path], isEmpty: false });
        continue;
      }
      visited.set(path, folder);
      const base = path && `${path}/`;
      const rules = folder.names.some(({ name }) => name === ".gitignore")
        ? new IgnoreRules(readIgnoreFile(join(this.root, path, ".gitignore"), base), inherited)
        : inherited;
      const rulesKey = ignored ? "" : rules.key;
      if (folder.sorted?.rulesKey !== rulesKey) {
        folder.sorted = { rulesKey, listing: this.sortOut(path, folder.names, ignored ? undefined : rules) };
      }
      const { listing } = folder.sorted;
      listings.push(listing);
      for (const child of listing.folders) pending.push({ ...child, rules });
      fileCount += listing.files.length;
      if (fileCount > MOST_FILES) throw tooMuch(this.root, `${MOST_FILES} files`);
    }
    this.known = visited;
    return listings;
  }

  /** Gives undefined for a folder that the user may not read. */
  private read(path: string): KnownFolder | undefined {
    const absolute = join(this.root, path);
    const readAt = Date.now();
    try {
      const stats = statOf(absolute);
      if (!stats?.isDirectory()) return { stamp: undefined, names: [] };
      const known = this.known.get(path);
      if (known?.stamp === stampOf(stats)) return known;
      return { stamp: trustedStamp(stats, readAt), names: readdirSync(absolute, { withFileTypes: true }) };
    } catch (error) {
      if (hasCode(error, "ENOENT", "ENOTDIR")) return { stamp: undefined, names: [] };
      if (path !== "" && hasCode(error, "EACCES", "EPERM")) return undefined;
      throw error;
    }
  }

  /** Without `rules`, the folder itself is ignored, and so is all that it holds. */
  private sortOut(folder: string, names: Dirent[], rules: IgnoreRules | undefined): Listing {
    const listing: Listing = { folder, files: [], folders: [], unseen: [], isEmpty: names.length === 0 };
    for (const entry of names) {
      if (entry.name === ".git") continue;
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isDirectory()) {
        const ignored = rules?.ignores(`${path}/`) ?? true;
        if (this.enters(path, entry.name, ignored)) listing.folders.push({ path, ignored });
        else listing.unseen.push(path);
      } else if (this.captures(path, entry, rules)) {
        listing.files.push(path);
        this.track(path);
      } else listing.unseen.push(path);
    }
    return listing;
  }

  private enters(path: string, name: string, ignored: boolean): boolean {
    if (NEVER_ENTERED.test(name) || join(this.root, path) === stateHome()) return false;
    if (!ignored || this.tracked.has(`${path}/`)) return true;
    return !NOT_ENTERED_IF_IGNORED.test(name) && this.mayHoldIncluded(path);
  }

  private captures(path: string, entry: Dirent, rules: IgnoreRules | undefined): boolean {
    if (!entry.isFile() && !entry.isSymbolicLink()) return false;
    // An ignore file that ignores itself could otherwise hide a whole folder without a trace.
    const visible = rules !== undefined && (entry.name === ".gitignore" || !rules.ignores(path));
    return visible || this.tracked.has(path) || this.isAlwaysIncluded(path);
  }

  private track(path: string): void {
    if (this.tracked.has(path)) return;
    this.tracked.add(path);
    for (const folder of parentsOf(path)) this.tracked.add(`${folder}/`);
  }
}

/** The files that no `.gitignore` in `root` hides, and those that `alwaysInclude` names. Starts no program. */
export function filesIn(root: string, alwaysInclude: string[] = []): string[] {
  return new Walker(root, { excludeFiles: [], tracked: [] }, alwaysInclude).walk().flatMap(({ files }) => files);
}

export function tooMuch(root: string, limit: string): UserError {
  return new UserError(
    `${root} holds more than ${limit}, too much for snapshots.`,
    "Work in the project's own folder, or list its generated and data folders in .gitignore.",
  );
}
