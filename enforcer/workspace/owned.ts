import { replaceFile } from "../disk.ts";
import { type FileToCommit, wholeFile } from "../git/commit.ts";
import type { Change } from "../snapshots/tree.ts";
import { Workspace, type WorkspaceOptions } from "./workspace.ts";

/** A workspace in which the session owns whole files, as it does in a problem's folder. */
export class OwnedWorkspace extends Workspace {
  private readonly paths: string[];
  private latest: string | undefined;

  constructor(options: WorkspaceOptions, paths: string[]) {
    super(options);
    this.paths = paths;
  }

  override async checkpoint(name: string): Promise<string> {
    this.latest = await super.checkpoint(name);
    return this.latest;
  }

  async write(path: string, content: string): Promise<void> {
    // This turns a save of the user's into a recovery point, before it is written over.
    if (this.latest) await this.rollBack(this.latest, (changed) => changed === path, "edited while a role was working");
    replaceFile(this.root, path, content);
  }

  restore(checkpoint: string, only: (path: string) => boolean, reason: string): Promise<Change[]> {
    return this.store.restore(checkpoint, reason, only);
  }

  protected work(): FileToCommit[] {
    return this.paths.map((path) => wholeFile(this.root, path));
  }
}
