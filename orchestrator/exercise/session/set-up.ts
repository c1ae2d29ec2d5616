import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { FileToCommit } from "../../../enforcer/git/commit.ts";
import { enterBranch } from "../../../enforcer/git/repository.ts";
import type { Briefing } from "../../engine/briefing.ts";
import type { Steps, Work } from "../../engine/mode.ts";
import { commitCycle } from "../../engine/pair/commit.ts";
import { pairSteps } from "../../engine/pair/steps.ts";
import { readmeOf } from "../problem/readme.ts";
import type { Exercise } from "./exercise.ts";
import { exercisePairing } from "./gates.ts";
import { oracleStep } from "./oracle.ts";

/** The branch and the starting files. The folder appears whole or not at all. */
async function setUp({ session, problem, layout, scaffold, solver }: Exercise): Promise<void> {
  await enterBranch(session.root, layout.branch);
  const folder = join(session.root, layout.dir);
  if (!existsSync(folder)) {
    const draft = join(folder, "..", `.${problem.slug}.draft`);
    await mkdir(draft, { recursive: true });
    const files = {
      // Topic tags would give a learner the pattern.
      [layout.readme]: readmeOf(solver === "learner" ? { ...problem, topics: [] } : problem),
      [layout.implementation]: scaffold.implementation,
      [layout.test]: scaffold.test,
    };
    for (const [path, text] of Object.entries(files)) await writeFile(join(draft, basename(path)), text);
    await rename(draft, folder);
  }
  session.journal.record({ type: "prepared" });
}

/** The pair's steps on a problem, with those of its mode. */
export function exerciseWork(
  exercise: Exercise,
  briefing: Briefing,
  steps: Pick<Steps, "commit" | "done" | "wrap-up"> & Partial<Steps>,
): Work {
  const { session } = exercise;
  return {
    workspace: session.workspace,
    steps: {
      ...pairSteps(session, exercisePairing(exercise, briefing)),
      // The oracle comes first, so that a refused key shows before anything is made in the workspace.
      prepare: () => (exercise.state.oracle.wanted ? oracleStep(exercise, briefing) : setUp(exercise)),
      ...steps,
    },
    isReady: () => exercise.state.prepared && !exercise.state.oracle.wanted,
    close: () => exercise.close(),
  };
}

export async function commitStep(
  { session, layout, state }: Exercise,
  subject: string,
  files?: FileToCommit[],
): Promise<void> {
  const shown = [layout.test, layout.implementation];
  session.journal.record(await commitCycle(session, { subject, body: state.cycle?.test.name, shown, files }));
}
