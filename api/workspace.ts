import { explainStateFailure } from "../enforcer/state-folder.ts";
import { followMove } from "../orchestrator/engine/moved-state.ts";
import { workspaceAt } from "./basics.ts";

/** `workspaceAt`, for whatever reads the workspace's state: a renamed workspace gets its sessions back. */
export async function openWorkspace(dir?: string): Promise<string> {
  const root = workspaceAt(dir);
  await followMove(root).catch(explainStateFailure);
  return root;
}
