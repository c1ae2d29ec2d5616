import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";

export function stateHome(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "tdd-pair");
}

/** A project's snapshots and journals live outside its work tree, where `git clean` cannot reach them. */
export function stateFolder(root: string): string {
  const real = realpathSync(root);
  const digest = createHash("sha256").update(real).digest("hex").slice(0, 16);
  return join(stateHome(), "projects", `${basename(real).slice(0, 40)}-${digest}`);
}
