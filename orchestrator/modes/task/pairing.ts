import type { TestRun } from "../../../enforcer/runners/result.ts";
import type { Pairing, Ruling } from "../../engine/pair/pairing.ts";
import { briefFor, taskOf } from "./brief.ts";
import type { Conventions } from "./conventions.ts";
import { cycleSelection, judgeGreen } from "./green-gate.ts";
import { cycleRules } from "./kinds.ts";
import type { ProjectTests } from "./project-tests.ts";
import { judgeRed } from "./red-gate.ts";
import { scopeBySpan } from "./scopes.ts";
import { TaskShell } from "./shell.ts";
import { currentCriterion, currentKind, type TaskState } from "./state.ts";
import { alteredResults, readTestEdits, selectionFor } from "./test-edits.ts";
import { TASK_WORDING } from "./wording.ts";

function askForTests(state: TaskState): string {
  const { driver } = cycleRules(state);
  if (!currentCriterion(state)?.proofs.length) return driver;
  return `If the tests so far cover all of the criterion and the code meets it for any input, hand off with \`done\` and no edit. Otherwise: ${driver}`;
}

/** What `run_tests` runs: the cycle's tests, or before RED those that the role has edited. */
async function runCycleTests(tests: ProjectTests): Promise<TestRun> {
  const { session, rules, state } = tests;
  if (state.cycle) return tests.withoutOlderFailures((await tests.run(cycleSelection(tests))).run);
  const files = await readTestEdits(rules, session.workspace.work());
  const original = tests.baseline([]);
  const select = selectionFor(files, original, cycleRules(state).tests !== "new");
  const { run } = await tests.run(select?.length ? select : undefined);
  return tests.withoutOlderFailures(run, tests.baseline(alteredResults(files, original)));
}

/** A plan has no examples and no oracle, so a dispute goes to the Driver, unless there is no test to dispute. */
function ruleOnDispute(state: TaskState): Ruling | undefined {
  if (currentKind(state) !== "chore" || state.redRun?.select?.length !== 0) return undefined;
  const reason = "a chore changes no test. If this one must, hand off with `blocked` and say why.";
  return { withdrawn: false, by: "runner", reason };
}

export function pairingOf(tests: ProjectTests, conventions: Conventions): Pairing {
  const { session, rules, bounds } = tests;
  const shell = new TaskShell(session, rules, bounds);
  return {
    wording: TASK_WORDING,
    cards: "task",
    get task() {
      return taskOf(tests);
    },
    askForTests: () => askForTests(tests.state),
    askForCode: () => cycleRules(tests.state).navigator,
    hasWholeVersions: false,
    brief: (role) => briefFor(tests, role),
    scope: (writes) => scopeBySpan(session, rules, writes),
    mayRead: () => true,
    shell(card, call, mayWrite) {
      if (mayWrite && bounds.reachOf(call.command).runsCode) tests.forget();
      return shell.run(card, call, mayWrite);
    },
    runTests: () => runCycleTests(tests),
    judgeRed: (_base, claimed) => conventions.format().then(() => judgeRed(tests, claimed)),
    judgeGreen: () => conventions.format().then(() => judgeGreen(tests)),
    testsToKeep: () => (cycleRules(tests.state).tests === "new" ? undefined : tests.state.redRun?.snapshot),
    rule: async () => ruleOnDispute(tests.state),
  };
}
