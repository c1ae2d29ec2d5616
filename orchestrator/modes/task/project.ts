import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../enforcer/errors.ts";
import { generatedMatcher, recordIgnores } from "../../../enforcer/locks/generated.ts";
import { foldersUpFrom, RULES_FILE, TDD_FOLDER } from "../../../enforcer/rules/location.ts";
import { type Proposal, proposeRules } from "../../../enforcer/rules/propose.ts";
import { loadRules, lockingGlobs, parseRules, type Rules } from "../../../enforcer/rules/rules.ts";
import { unmatchedGlobs } from "../../../enforcer/rules/unmatched.ts";
import type { Tree } from "../../../enforcer/snapshots/tree.ts";
import type { Run } from "../../engine/session.ts";
import { SETTINGS_FILE } from "../../engine/settings.ts";
import type { TaskEvent } from "./events.ts";
import type { TaskState } from "./state.ts";

/** The project's saved rules, or else those that are detected now. Throws if a task cannot start in `root`. */
export function projectRules(root: string): { rules: Rules; detected?: Proposal } {
  const nearest = foldersUpFrom(root).find((folder) => existsSync(join(folder, RULES_FILE)));
  if (nearest === root) return { rules: loadRules(root) };
  if (nearest) throw new UserError(`The project's ${RULES_FILE} is in ${nearest}.`, "Start the task from that folder.");
  const detected = proposeRules(root);
  if (detected.root === root) return { rules: parseRules(detected.rules), detected };
  throw new UserError(`The project's ${detected.basis} is in ${detected.root}.`, "Start the task from that folder.");
}

/**
 * Detected rules are kept in the journal, since a role may edit the files that they came from. A rules file, which no
 * role may write, takes their place: that is how the user corrects them before a resume.
 */
export function taskRules({ root, journal }: Run<TaskState, TaskEvent>): Rules {
  const stored = journal.state.detectedRules;
  if (stored && !existsSync(join(root, RULES_FILE))) return parseRules(stored);
  const { rules, detected } = projectRules(root);
  const notify = (text: string): void => void journal.record({ type: "notice", text });
  if (detected) {
    journal.record({ type: "rules-detected", rules: detected.rules });
    const found = `detected from ${detected.basis}, with the test command \`${rules.testCommands.join("`, `")}\``;
    notify(`There is no ${RULES_FILE}, so this task uses rules ${found}. To see or change them, run tdd-pair init.`);
  } else if (stored) notify(`This task began with detected rules, and now uses ${RULES_FILE}.`);
  const unmatched = detected || journal.state.prepared ? [] : unmatchedGlobs(root, rules);
  if (unmatched.length > 0) notify(unmatched.join(" "));
  return rules;
}

/** What snapshots must hold even where git ignores it. */
export function watchedGlobs(rules: Rules): string[] {
  return [`${TDD_FOLDER}/**`, SETTINGS_FILE, ...lockingGlobs(rules)];
}

/** Build output, which a snapshot holds where a lock's glob matches it. */
export async function generatedIn(root: string, tree: Tree, rules: Rules): Promise<(path: string) => boolean> {
  return generatedMatcher(root, await recordIgnores(root, tree), lockingGlobs(rules));
}
