// What the front ends need at every start, so nothing here may load more than Node's own modules.
import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../enforcer/errors.ts";

export { messageOf, UserError } from "../enforcer/errors.ts";
export { resolveToolPath } from "../enforcer/locks/paths.ts";
export { findRoots } from "../enforcer/rules/location.ts";
export { firstLine, listed, plural } from "../enforcer/text.ts";
export { isLearnerMode, LEARNER_MODES } from "../orchestrator/exercise/session/learner-mode.ts";
export { PREPARE_TOOLS, type PrepareTool, STATE_ENTRY } from "../orchestrator/modes/prepare/tools.ts";

/** The real path of the workspace. */
export function workspaceAt(dir = "."): string {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return realpathSync.native(dir);
  throw new UserError(`The workspace ${resolve(dir)} is not a folder.`, "Create it, or give another with --dir.");
}
