import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { z } from "zod";
import { UserError } from "../../enforcer/errors.ts";
import { stateFolder } from "../../enforcer/state-folder.ts";

const ownerSchema = z.object({ pid: z.int(), title: z.string() });
type Owner = z.infer<typeof ownerSchema>;

function ownerFile(root: string): string {
  return join(stateFolder(root), "owner.json");
}

function recordedOwner(root: string): Owner | undefined {
  try {
    return ownerSchema.parse(JSON.parse(readFileSync(ownerFile(root), "utf8")));
  } catch {
    return undefined;
  }
}

function isAlive({ pid }: Owner): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The session that is running in the workspace now. */
export function liveOwner(root: string): Owner | undefined {
  const owner = recordedOwner(root);
  return owner && isAlive(owner) && lockfile.checkSync(ownerFile(root), { realpath: false }) ? owner : undefined;
}

/** One session a workspace. Returns the function that releases the lock. */
export async function lockWorkspace(root: string, title: string): Promise<() => Promise<void>> {
  const file = ownerFile(root);
  mkdirSync(stateFolder(root), { recursive: true });
  const owner = recordedOwner(root);
  // proper-lockfile waits for a lock to go stale. One whose process has died is removed at once.
  if (owner && !isAlive(owner))
    for (const path of [file, `${file}.lock`]) rmSync(path, { recursive: true, force: true });
  const release = await lockfile
    .lock(file, { realpath: false, onCompromised: () => {} })
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
      const first = recordedOwner(root);
      const name = first ? ` ("${first.title}", process ${first.pid})` : "";
      throw new UserError(`Another session${name} is running in this workspace.`, "Wait for it, or stop it first.");
    });
  writeFileSync(file, JSON.stringify({ pid: process.pid, title }));
  return async () => {
    rmSync(file, { force: true });
    await release().catch(() => {});
  };
}
