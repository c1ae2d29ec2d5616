import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { unlessUnreachable } from "./disk.ts";
import { UserError } from "./errors.ts";

export function stateHome(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "tdd-pair");
}

/** In a project's state folder: a batch's checkouts, and the state of the session in each. */
export const WORKTREES = "worktrees";
export const BATCH = "batch";
const IN_WORKTREE = new RegExp(`^/projects/([^/]+)/${WORKTREES}/([^/]+)`);

/** The state folder for a path in a batch's worktree, which need not exist any more. */
export function batchStateFolder(real: string): string | undefined {
  const home = unlessUnreachable(() => realpathSync.native(stateHome()));
  const [, project, name] = (home && real.startsWith(home) && IN_WORKTREE.exec(real.slice(home.length))) || [];
  return project && name && join(stateHome(), "projects", project, BATCH, name);
}

/** A project's snapshots and journals live outside its work tree, where `git clean` cannot reach them. */
export function stateFolder(root: string): string {
  // The native call gives the stored spelling on a file system that ignores case.
  const real = realpathSync.native(root);
  const digest = createHash("sha256").update(real).digest("hex").slice(0, 16);
  return batchStateFolder(real) ?? join(stateHome(), "projects", `${basename(real).slice(0, 40)}-${digest}`);
}

export function explainStateFailure(error: unknown): never {
  if (!(error instanceof Error && "syscall" in error)) throw error;
  throw new UserError(
    `tdd-pair cannot write to its state folder, ${stateHome()} (${error.message.split(",")[0]}).`,
    "Make it writable and check that its disk has room, or set XDG_STATE_HOME to another folder.",
  );
}
