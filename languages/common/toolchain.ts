// What a language needs of the machine: finding its programs, and keeping what is fetched or built once.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cacheHome } from "../../enforcer/cache-folder.ts";
import { UserError } from "../../enforcer/errors.ts";
import { runCommand, trusted } from "../../enforcer/process/executor.ts";

const PROBE_LIMIT_MS = 60_000;
const building = new Map<string, Promise<void>>();

/** What a program of the user's prints, or undefined if it is missing or fails. */
export async function outputOf(file: string, ...args: string[]): Promise<string | undefined> {
  const { exitCode, output } = await runCommand(trusted, { file, args, timeoutMs: PROBE_LIMIT_MS });
  return exitCode === 0 ? output.trim() : undefined;
}

/** Looks once for each value of PATH, which decides what is found. */
export function oncePerPath<Found>(find: () => Promise<Found>): () => Promise<Found> {
  let last: { path: string | undefined; found: Promise<Found> } | undefined;
  return () => {
    if (!last || last.path !== process.env.PATH) last = { path: process.env.PATH, found: find() };
    return last.found;
  };
}

async function build(parent: string, folder: string, make: (draft: string) => Promise<void>): Promise<void> {
  let draft: string;
  try {
    mkdirSync(parent, { recursive: true });
    draft = mkdtempSync(`${folder}.partial-`);
  } catch {
    throw new UserError(
      `tdd-pair cannot write to ${parent}.`,
      "Make it writable, or set XDG_CACHE_HOME to another folder.",
    );
  }
  try {
    await make(draft);
    // Another process may have been quicker.
    if (!existsSync(folder)) renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * A folder in the user's cache that appears whole or not at all. `inputs` is all that its content depends on.
 * A model's code must never run in `make`, or be able to write there.
 */
export async function cachedFolder(
  name: string,
  inputs: string[],
  make: (draft: string) => Promise<void>,
): Promise<string> {
  const parent = join(cacheHome(), "tdd-pair", "toolchains-v1");
  const folder = join(parent, `${name}-${hash("sha256", JSON.stringify(inputs)).slice(0, 16)}`);
  if (existsSync(folder)) return folder;
  const built = building.get(folder) ?? build(parent, folder, make).finally(() => building.delete(folder));
  building.set(folder, built);
  await built;
  return folder;
}
