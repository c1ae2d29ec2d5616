import { readIfThere } from "../../../enforcer/disk.ts";
import type { FileToCommit } from "../../../enforcer/git/commit.ts";
import { enterBranch } from "../../../enforcer/git/repository.ts";
import { ownName } from "../../../enforcer/runners/summary.ts";
import type { Briefing } from "../../engine/briefing.ts";
import type { Steps, Work } from "../../engine/mode.ts";
import { commitCycle } from "../../engine/pair/commit.ts";
import type { Pairing } from "../../engine/pair/pairing.ts";
import { pairSteps } from "../../engine/pair/steps.ts";
import type { Problem } from "../problem/problem.ts";
import { readmeOf } from "../problem/readme.ts";
import { dueCaseStep } from "./case-test.ts";
import type { Exercise } from "./exercise.ts";
import { ownedPaths } from "./files.ts";
import { judgeGreen, ruleOnDispute } from "./gates.ts";
import { oracleStep } from "./oracle.ts";
import { askForTests, judgeList, listedTestStep, needsDriver } from "./test-list.ts";
import { EXERCISE_WORDING } from "./wording.ts";
import { addWorkspaceFiles } from "./workspace-files.ts";

/** The branch and the starting files. One that is there already is from an attempt that was cut short, or the user's. */
export async function setUp(exercise: Exercise, suite = exercise.scaffold.test): Promise<void> {
  const { session, layout, scaffold, solver, language } = exercise;
  const { root, journal, signal, workspace } = session;
  // The README serves every language, so it has the signature as it was stated.
  const { problem } = journal.state;
  await enterBranch(root, journal.state.start.branch, signal);
  // A batch adds them once, where it gathers its solutions.
  if (!session.isOneOfMany)
    await addWorkspaceFiles(root, language, {
      branch: journal.state.start.branch,
      signal,
      gitConfig: session.gitConfig,
    });
  const files = {
    // Topic tags would give a learner the pattern.
    [layout.readme]:
      journal.state.shared?.readme ?? readmeOf(solver === "learner" ? { ...problem, topics: [] } : problem),
    [layout.implementation]: scaffold.implementation,
    [layout.test]: suite,
  };
  for (const [path, text] of Object.entries(files))
    if (ownedPaths(journal.state).includes(path)) await workspace.write(path, readIfThere(root, path) ?? text);
  journal.record({ type: "prepared" });
}

function pairingOf(exercise: Exercise, briefing: Briefing): Pairing {
  const { store } = exercise.session.workspace;
  const isLast = (): boolean => exercise.state.list.waiting.length === 0;
  return {
    ...briefing,
    wording: EXERCISE_WORDING,
    askForTests: () => askForTests(exercise),
    // When no later test is planned, the least code would be the last.
    askForCode: () =>
      `Make the new test pass, and keep the others passing.${isLast() ? " No other test is waiting, so the code must now be right, and fast enough, for every valid input." : ""}`,
    hasWholeVersions: true,
    judgeRed: async (base) => judgeList(exercise, (await store.read(base, exercise.layout.test)) ?? ""),
    judgeGreen: () => judgeGreen(exercise),
    rule: () => ruleOnDispute(exercise),
  };
}

/** The Driver is asked only when no test is waiting and the Done gate cannot do without it. */
async function nextTest(exercise: Exercise, askDriver: () => Promise<void>): Promise<void> {
  const { faults, list } = exercise.state;
  if (faults.due) return dueCaseStep(exercise, faults.due);
  if (list.waiting.length > 0) return listedTestStep(exercise);
  return (await needsDriver(exercise)) ? askDriver() : exercise.session.journal.record({ type: "done-requested" });
}

/** The pair's steps on a problem, with those of its mode. */
export function exerciseWork(
  exercise: Exercise,
  briefing: Briefing,
  steps: Pick<Steps, "commit" | "done" | "wrap-up"> & Partial<Steps>,
): Work {
  const { session } = exercise;
  const pair = pairSteps(session, pairingOf(exercise, briefing));
  return {
    workspace: session.workspace,
    steps: {
      ...pair,
      red: () => nextTest(exercise, pair.red),
      // The oracle comes first, so that a refused key shows before anything is made in the workspace.
      prepare: () => (exercise.state.oracle.wanted ? oracleStep(exercise, briefing) : setUp(exercise)),
      ...steps,
    },
    isReady: () => exercise.state.prepared && !exercise.state.oracle.wanted,
    close: () => exercise.close(),
  };
}

/** The method's subjects name neither. A number has no `#`, which GitHub would link to an issue. */
export function commitBody({ number, title }: Problem, test?: string): string {
  return [`Problem: ${number}. ${title}`, test && `Test: ${ownName(test)}`].filter(Boolean).join("\n");
}

export async function commitStep(
  { session, layout, state }: Exercise,
  subject: string,
  files?: FileToCommit[],
): Promise<void> {
  const shown = [layout.test, layout.implementation];
  session.journal.record(
    await commitCycle(session, { subject, body: commitBody(state.problem, state.cycle?.test.name), shown, files }),
  );
}
