import { TDD_FOLDER } from "../rules/location.ts";
import { isEnforcerPath, lockPatterns, type Phase, type Rules } from "../rules/rules.ts";
import { listed } from "../text.ts";
import type { EnforcerState } from "./state.ts";

const MOST_LISTED = 20;

const TASKS: Record<Phase, string> = {
  red: "Write a test for one small behaviour that is still missing. When it fails, call next_tdd_phase. To refactor or remove code while the tests pass, call next_tdd_phase with refactor: true.",
  green:
    "Write the least code that passes the new tests, then call next_tdd_phase. If a test is wrong, call previous_tdd_phase.",
  refactor:
    "Improve code and tests without changing behaviour, then call next_tdd_phase. Deleting or skipping a test needs the user's consent, which that call asks for.",
};
const SPANS: Partial<Record<Phase, string>> = {
  red: "Go, Java and Rust source may gain stubs that only make a test compile. Rust's inline tests are free.",
  green: "Rust's inline tests are locked too.",
};
const OWN_FILES = `Only the user changes the enforcer's own files, such as those in ${TDD_FOLDER}/: ask them.`;

export const UNTRUSTED =
  "The user has not turned the enforcer on in this copy of the project, so no test command runs.";

export function listOf(items: { path: string }[]): string {
  return listed(
    items.map(({ path }) => path),
    ", ",
    MOST_LISTED,
  );
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

export function taskText(phase: Phase): string {
  return TASKS[phase];
}

export function guidanceText(phase: Phase, rules: Rules): string {
  const locks = phase === "refactor" ? [] : lockPatterns(rules[phase]);
  return paragraphs(
    `TDD phase: ${phase.toUpperCase()}. ${TASKS[phase]}`,
    `Locked: ${[...locks, `${TDD_FOLDER}/`].join(", ")}`,
    SPANS[phase],
  );
}

export function refusalText(path: string, phase: Phase, isOwn: boolean): string {
  if (isOwn) return `${path} is locked in every phase. ${OWN_FILES}`;
  return `${path} is locked in ${phase.toUpperCase()}. ${TASKS[phase]}`;
}

export function undoneText(phase: Phase, undone: { path: string }[], kept: { path: string }[]): string {
  return paragraphs(
    `Undone, because locked in ${phase.toUpperCase()}: ${listOf(undone)}. The user can bring this back with /tdd:recover.`,
    kept.length > 0 && `Kept: ${listOf(kept)}.`,
    undone.some(({ path }) => isEnforcerPath(path)) && OWN_FILES,
    TASKS[phase],
  );
}

export function statusHeadline({ enabled, phase, trusted }: EnforcerState): string {
  return paragraphs(
    `Phase: ${phase.toUpperCase()}. The TDD enforcer is ${enabled ? "on" : "off, and nothing is locked"}.`,
    enabled && !trusted && `${UNTRUSTED} /tdd:on allows them.`,
  );
}

export function rulesSummary(rules: Rules): string {
  return paragraphs(
    `Locked in RED: ${lockPatterns(rules.red).join(", ")}`,
    `Locked in GREEN: ${lockPatterns(rules.green).join(", ")}`,
    `Test commands (${rules.timeoutSeconds} s each): ${rules.testCommands.map((command) => JSON.stringify(command)).join(", ")}`,
  );
}
