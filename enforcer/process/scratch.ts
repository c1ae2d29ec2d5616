// Temporary folders that go with this process, however it ends.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

// The kernel ends the input when we are killed. Our children may still be writing then, hence the second attempt.
const JANITOR = `cat >/dev/null; rm -rf -- "$1"* || { sleep 1; chmod -R u+rwx -- "$1"*; rm -rf -- "$1"*; }`;
const NAME = `tdd-pair-${randomBytes(4).toString("hex")}-`;
const watched = new Set<string>();

function startJanitor(prefix: string): void {
  const janitor = spawn("/bin/sh", ["-c", JANITOR, "tdd-pair-janitor", prefix], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  janitor.on("error", () => {}).unref();
  (janitor.stdin as Socket).unref();
}

/** A new, empty folder, by its real path. */
export function makeScratch(): string {
  const prefix = join(realpathSync(tmpdir()), NAME);
  if (!watched.has(prefix)) startJanitor(prefix);
  watched.add(prefix);
  return mkdtempSync(prefix);
}

export function removeScratch(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Go, for one, leaves read-only folders. The janitor removes those.
  }
}

export async function withScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = makeScratch();
  try {
    return await use(folder);
  } finally {
    removeScratch(folder);
  }
}
