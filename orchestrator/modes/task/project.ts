import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { foldersUpFrom, RULES_FILE, TDD_FOLDER } from "../../../enforcer/rules/location.ts";
import { proposeRules, rulesText } from "../../../enforcer/rules/propose.ts";
import { loadRules, lockingGlobs, type Rules } from "../../../enforcer/rules/rules.ts";
import { SETTINGS_FILE } from "../../engine/settings.ts";

/** The project's rules. Without any, the error shows those that would suit it. */
export function projectRules(root: string): Rules {
  const nearest = foldersUpFrom(root).find((folder) => existsSync(join(folder, RULES_FILE)));
  if (nearest === root) return loadRules(root);
  if (nearest) throw new UserError(`The project's ${RULES_FILE} is in ${nearest}.`, "Start the task from that folder.");
  const proposal = proposeRules(root);
  throw new UserError(
    `${RULES_FILE} is missing, and a task takes its scopes and test commands from it.`,
    `Type /tdd:init in pi, or save this as ${join(proposal.root, RULES_FILE)}:\n\n${rulesText(proposal.rules)}`,
  );
}

/** What snapshots must hold even where git ignores it. */
export function watchedGlobs(rules: Rules): string[] {
  return [`${TDD_FOLDER}/**`, SETTINGS_FILE, ...lockingGlobs(rules)];
}
