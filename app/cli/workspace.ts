import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../enforcer/errors.ts";
import type { WorkspaceFlags } from "./flags.ts";

export function workspaceOf({ dir = "." }: WorkspaceFlags): string {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(dir);
  throw new UserError(`The workspace ${resolve(dir)} is not a folder.`, "Create it, or give another with --dir.");
}
