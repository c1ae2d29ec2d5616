import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { z } from "zod";
import { hasCode, writeAtomically } from "../../enforcer/disk.ts";
import { UserError } from "../../enforcer/errors.ts";
import { isAlive, ownProcess, processSchema } from "../../enforcer/process/identity.ts";
import { explainStateFailure, stateFolder } from "../../enforcer/state-folder.ts";

const ownerSchema = processSchema.extend({ title: z.string() });
type Owner = z.infer<typeof ownerSchema>;

function ownerFile(folder: string): string {
  return join(folder, "owner.json");
}

function recordedOwner(folder: string): Owner | undefined {
  try {
    return ownerSchema.parse(JSON.parse(readFileSync(ownerFile(folder), "utf8")));
  } catch {
    return undefined;
  }
}

/** The session that holds a state folder. A suspended one does not refresh its lock, and holds it all the same. */
export function liveOwner(folder: string): Owner | undefined {
  const owner = recordedOwner(folder);
  if (!owner || !isAlive(owner)) return undefined;
  // Version 1 did not record the start, so its id alone may be another process's by now.
  return owner.started || lockfile.checkSync(ownerFile(folder), { realpath: false }) ? owner : undefined;
}

function taken(owner: Owner | undefined): UserError {
  const name = owner ? ` ("${owner.title}", process ${owner.pid})` : "";
  return new UserError(
    `Another session${name} is running in this workspace, or is suspended.`,
    "Wait for it, or stop it first.",
  );
}

async function lock(folder: string, title: string): Promise<() => Promise<void>> {
  const file = ownerFile(folder);
  mkdirSync(folder, { recursive: true });
  const owner = recordedOwner(folder);
  if (liveOwner(folder)) throw taken(owner);
  // proper-lockfile waits for a lock to go stale. One whose process has died is removed at once.
  if (owner && !isAlive(owner))
    for (const path of [file, `${file}.lock`]) rmSync(path, { recursive: true, force: true });
  const release = await lockfile.lock(file, { realpath: false, onCompromised: () => {} }).catch((error: unknown) => {
    throw hasCode(error, "ELOCKED") ? taken(recordedOwner(folder)) : error;
  });
  writeAtomically(file, JSON.stringify({ ...ownProcess(), title }));
  return async () => {
    rmSync(file, { force: true });
    await release().catch(() => {});
  };
}

/** One session a workspace. Returns the function that releases the lock. */
export function lockWorkspace(root: string, title: string): Promise<() => Promise<void>> {
  return lock(stateFolder(root), title).catch(explainStateFailure);
}
