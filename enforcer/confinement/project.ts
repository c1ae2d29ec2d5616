// The policy for a task's shell and test runs: the project and the package caches are writable, and little else.
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isWithin, namesIn, statOf } from "../disk.ts";
import { git } from "../git/client.ts";
import { existing } from "../process/bubblewrap.ts";
import type { Command } from "../process/executor.ts";
import { makeScratch, removeScratch } from "../process/scratch.ts";
import { foldersUpFrom } from "../rules/location.ts";
import { parentsOf, type Tree } from "../snapshots/tree.ts";
import { stateHome } from "../state-folder.ts";
import { credentialFiles } from "./credentials.ts";
import { packageCaches } from "./package-caches.ts";
import type { ConfinementSetting } from "./setting.ts";

const SHARED = "/tmp";
const SHARED_VIEW = "/tmp/.shared";

/** What to add to a command, which may also write these folders. */
export type Confine = (writable?: string[]) => Pick<Command, "confinement" | "env">;

/** The git directories and the other checkouts, in the project or beside it. */
async function repositories(root: string, tree: Tree): Promise<string[]> {
  const [own, worktrees] = await Promise.all([
    git(root, ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--git-path", "hooks"]),
    git(root, ["worktree", "list", "--porcelain"]),
  ]);
  const others = [...worktrees.matchAll(/^worktree (.+)$/gm)].flatMap(([, path = ""]) =>
    isWithin(path, root) ? [] : [path],
  );
  const folders = new Set([...[...tree.files.keys()].flatMap(parentsOf), ...tree.unseen]);
  const nested = [...folders].flatMap((folder) => {
    const stats = statOf(join(root, folder, ".git"));
    // A submodule, whose .git is a file, is built with the project.
    return stats ? [join(root, folder, stats.isDirectory() ? "" : ".git")] : [];
  });
  return [join(root, ".git"), ...own.split("\n").filter((path) => !isWithin(path, root)), ...others, ...nested];
}

export class ProjectConfinement {
  private readonly root: string;
  private readonly setting: ConfinementSetting;
  private readonly writable: string[];
  /** Lasts for the session, so that one command finds what the one before has left in /tmp. */
  private readonly scratch = makeScratch();

  constructor(root: string, setting: ConfinementSetting) {
    this.root = root;
    this.setting = setting;
    for (const name of ["tmp", "var", "own"]) mkdirSync(join(this.scratch, name));
    // Runners keep their caches in node_modules, which may be a link or lie above the project.
    const packages = foldersUpFrom(root).map((folder) => join(folder, "node_modules"));
    this.writable = [root, ...packages, ...packageCaches(), ...setting.writable, join(this.scratch, "own")];
  }

  /** `locked` are paths in the project, whose files are those of `tree`. */
  async confiner(tree: Tree, locked: string[]): Promise<Confine> {
    const { root, scratch, setting } = this;
    const secrets = [...tree.files.keys(), ...tree.unseen].filter(
      (path) => /(^|\/)\.env(\.[^/]*)?$/.test(path) && !/\.(example|sample|template)$/.test(path),
    );
    const others = [...(await repositories(root, tree)), ...secrets.map((path) => join(root, path))];
    const readOnly = [
      ...locked.map((path) => join(root, path)),
      ...others.filter((path) => !setting.writable.includes(path)),
      stateHome(),
    ];
    const hidden = credentialFiles();
    return (more = []) => {
      const writable = [...this.writable, ...more];
      const shown = [
        { source: join(scratch, "tmp"), path: SHARED, writable: true },
        { source: join(scratch, "var"), path: "/var/tmp", writable: true },
        { source: SHARED, path: SHARED_VIEW, writable: false },
      ];
      const mounted = this.showShared([...writable, ...existing(writable), ...readOnly, ...hidden]);
      const confinement = {
        writable,
        readOnly: [...readOnly, ...mounted.filter((path) => !writable.includes(path))],
        hidden,
        shown,
        network: true,
      };
      // Gradle would hand the build to a daemon of the user's, which is not confined.
      const GRADLE_OPTS = `${process.env.GRADLE_OPTS ?? ""} -Dorg.gradle.daemon=false`;
      return { confinement, env: { TMPDIR: join(scratch, "own"), GRADLE_OPTS } };
    };
  }

  close(): void {
    removeScratch(this.scratch);
  }

  /**
   * Commands get a /tmp of their own, in which the real one's entries are links to a read-only view. Returns those
   * entries that must be mounted instead, because they hold one of `paths`.
   */
  private showShared(paths: string[]): string[] {
    const own = join(this.scratch, "tmp");
    const present = new Set(namesIn(own));
    const mounted = new Set(paths.flatMap((path) => (isWithin(SHARED, path) ? (path.split("/")[2] ?? []) : [])));
    for (const name of namesIn(SHARED)) {
      if (!mounted.has(name) && !present.has(name)) symlinkSync(join(SHARED_VIEW, name), join(own, name));
      if (mounted.has(name) && statOf(join(own, name))?.isSymbolicLink()) rmSync(join(own, name));
    }
    return [...mounted].map((name) => join(SHARED, name));
  }
}
