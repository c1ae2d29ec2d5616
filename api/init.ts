import { existsSync } from "node:fs";
import { join } from "node:path";
import { readIfThere } from "../enforcer/disk.ts";
import { UserError } from "../enforcer/errors.ts";
import { RULES_FILE } from "../enforcer/rules/location.ts";
import { type Proposal, proposeRules, rulesText, saveRules } from "../enforcer/rules/propose.ts";
import { workspaceAt } from "./basics.ts";

export { rulesText };

export interface InitResult extends Pick<Proposal, "basis" | "rules"> {
  status: "written" | "unchanged";
  path: string;
  /** Where the rules that were replaced are kept. */
  backup?: string;
}

/** Saves the rules that are detected for the project around `dir`. */
export function init({ dir, force }: { dir?: string; force?: boolean }): InitResult {
  const { root, basis, rules } = proposeRules(workspaceAt(dir));
  const path = join(root, RULES_FILE);
  if (readIfThere(root, RULES_FILE) === rulesText(rules)) return { status: "unchanged", path, basis, rules };
  if (existsSync(path) && !force) {
    throw new UserError(
      `${path} exists already, and nothing was written.`,
      `With --force, a copy of it is kept and these rules take its place:\n\n${rulesText(rules).trimEnd()}`,
    );
  }
  return { status: "written", path, basis, rules, backup: saveRules({ root, rules }) };
}
