// What each kind of criterion asks of the roles, and what code checks of it.
import { usableRun } from "../../../enforcer/gates/commands.ts";
import type { Check } from "../../../enforcer/gates/finding.ts";
import { noBrokenTest, ONE_TEST } from "../../../enforcer/gates/red.ts";
import { onlyRenamed, type RenameEvidence } from "../../../enforcer/gates/renames.ts";
import { earlierTestsKept, newName, WRITTEN, type WrittenEvidence } from "../../../enforcer/gates/written.ts";
import type { Kind } from "../../../roles/plan/criterion.ts";
import { noFiller, noneSkipped, type RanEvidence, sameBehaviour, showsChange } from "./checks.ts";
import { currentCriterion, type TaskState } from "./state.ts";
import type { TaskFinding } from "./wording.ts";

export interface CycleRules {
  /** `new`: earlier tests stay. `names`: they may follow the source's new names. `any`: they may be altered or deleted. */
  tests: "new" | "names" | "any";
  /** Whether it is about behaviour that a test can show. It then needs one, and takes cycles until the Driver has no more. */
  isDriven: boolean;
  /** The Driver's work is checked as it is written, and then as it runs. */
  written: Check<WrittenEvidence & RenameEvidence, TaskFinding>[];
  ran: Check<RanEvidence, TaskFinding>[];
  driver: string;
  navigator: string;
}

const MAKE_IT_PASS =
  "Make the failing tests pass with code that is right for other inputs too, and keep the others passing.";
const IF_A_TEST_IS_LEFT = "If an earlier test stands in the way, dispute it: only the Driver can change it.";
const LAST_TEST = "Hand off with `done` if the criterion needs no further test, or else with `continue`.";

const CYCLE_RULES: Record<Kind, CycleRules> = {
  add: {
    tests: "new",
    isDriven: true,
    written: WRITTEN,
    ran: ONE_TEST,
    driver: `Add one test for the criterion, or new rows in one table of cases. Earlier tests stay as they are. It may use code that is yet to be written. ${LAST_TEST}`,
    navigator: MAKE_IT_PASS,
  },
  change: {
    tests: "any",
    isDriven: true,
    written: [newName],
    ran: [usableRun, noBrokenTest, noneSkipped, showsChange],
    driver: `The criterion changes behaviour. Find every test that pins down the old behaviour, and alter, unskip or delete it; add tests where none does. A test must fail until the code is changed. ${LAST_TEST}`,
    navigator: `${MAKE_IT_PASS} ${IF_A_TEST_IS_LEFT}`,
  },
  refactor: {
    tests: "names",
    isDriven: false,
    written: [onlyRenamed, newName],
    ran: [usableRun, noBrokenTest, noneSkipped, sameBehaviour],
    driver:
      "The criterion is a refactoring, which the Navigator will do. If it renames or moves what tests use, adapt all of them to the new names and imports, and change nothing else in them. Otherwise hand off with no edit.",
    navigator: `Do the whole refactoring that the criterion names, and keep the behaviour. Every test must pass. ${IF_A_TEST_IS_LEFT}`,
  },
  remove: {
    tests: "any",
    isDriven: false,
    written: [newName],
    ran: [usableRun, noBrokenTest, noneSkipped],
    driver:
      "The criterion removes something, which the Navigator will do. Delete its tests, and take it out of the others that use it. Keep every test of what stays. If no test uses it, hand off with no edit.",
    navigator: `Remove what the criterion names, with the code and docs that only it needed. The remaining tests must pass. ${IF_A_TEST_IS_LEFT}`,
  },
  chore: {
    tests: "names",
    isDriven: false,
    written: [onlyRenamed, noFiller],
    ran: [usableRun, noBrokenTest, noneSkipped, sameBehaviour],
    driver:
      "The criterion is a chore. Do the part of it that lies in test files, if any, without changing what a test checks. Add no test.",
    navigator: "Do the chore that the criterion names. It gets no new test, and the project's tests must still pass.",
  },
};

/** The Reviewer may show several faults at once. */
const REVIEW_RULES: CycleRules = {
  ...CYCLE_RULES.add,
  written: [earlierTestsKept, newName],
  navigator: `The Reviewer has found a fault in the finished work. ${MAKE_IT_PASS}`,
};

export function cycleRules(state: TaskState): CycleRules {
  const criterion = currentCriterion(state);
  return criterion ? CYCLE_RULES[criterion.kind] : REVIEW_RULES;
}
