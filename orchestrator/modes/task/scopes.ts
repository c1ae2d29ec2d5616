import { readIfThere } from "../../../enforcer/disk.ts";
import type { Edit } from "../../../enforcer/git/versions.ts";
import { isLockedBySpan, whyReworkLocked, whySpanLocked } from "../../../enforcer/locks/spans.ts";
import { TDD_FOLDER } from "../../../enforcer/rules/location.ts";
import { isEnforcerPath, type Phase, phaseLock, type Rules } from "../../../enforcer/rules/rules.ts";
import type { WriteScope } from "../../../roles/card.ts";
import { NO_FILES, type Scope } from "../../engine/briefing.ts";
import { SETTINGS_FILE } from "../../engine/settings.ts";
import type { TaskSession } from "./bounds.ts";
import { docTestId, textOf, withChangedDocTests } from "./test-edits.ts";
import type { TaskFinding } from "./wording.ts";

export function isOffLimits(path: string): boolean {
  return isEnforcerPath(path) || path === SETTINGS_FILE || /^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(path);
}

export function scopeOf(rules: Rules, writes: WriteScope): Scope {
  const isTest = phaseLock(rules, "green");
  const globs = rules.green.globs.join(", ");
  if (writes === "tests") {
    return { description: `only tests (${globs})`, allows: (path) => !isOffLimits(path) && isTest(path) };
  }
  if (writes !== "implementation") return NO_FILES;
  return {
    description: `any file of the project but the tests (${globs}), ${TDD_FOLDER}, ${SETTINGS_FILE} and .git`,
    allows: (path) => !isOffLimits(path) && !isTest(path),
  };
}

/** The changes to files that are locked in part, which the phase does not allow. */
export async function spanFindings(
  rules: Rules,
  phase: Phase,
  edits: Edit[],
  mayAlter: boolean,
): Promise<TaskFinding[]> {
  const findings = withChangedDocTests(mayAlter ? [] : edits).map(
    (path): TaskFinding => ({ code: "test-changed", data: { name: docTestId(path) } }),
  );
  for (const { path, from, to } of edits) {
    const reason = await whySpanLocked(rules, phase, { path, before: textOf(from), after: textOf(to) });
    if (reason) findings.push({ code: "span-locked", data: { path, reason } });
  }
  return findings;
}

/** The scope of a role's file tools. Unlike a shell, they show each text before it is written, so they may share a file. */
export function scopeBySpan({ root, workspace }: TaskSession, rules: Rules, writes: WriteScope): Scope {
  const whole = scopeOf(rules, writes);
  if (whole === NO_FILES) return whole;
  const phase = writes === "tests" ? "red" : "green";
  return {
    description: whole.description,
    allows: (path) => whole.allows(path) || (!isOffLimits(path) && isLockedBySpan(rules, phase, path)),
    whyRefused(path, after) {
      const before = readIfThere(root, path) ?? "";
      const own = phase === "red" ? workspace.work().find((edit) => edit.path === path) : undefined;
      return whyReworkLocked(rules, phase, { path, before, after }, own ? textOf(own.from) : before);
    },
  };
}
