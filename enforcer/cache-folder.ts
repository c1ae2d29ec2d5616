import { homedir } from "node:os";
import { join } from "node:path";

/** A variable's path, which may start with a `~` that no shell has expanded. */
export function pathIn(variable: string): string | undefined {
  return process.env[variable]?.replace(/^~(?=\/)/, homedir) || undefined;
}

export function cacheHome(): string {
  return pathIn("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
}
