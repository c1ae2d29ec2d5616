import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Problem } from "../problem/problem.ts";
import { commitPaths } from "../session/repository.ts";
import type { Session, Task } from "../session/session.ts";
import { checkDone } from "./done-gate.ts";
import { greenFault, judgeNewTest, ruleOnDispute } from "./gates.ts";
import { oracleStep } from "./oracle.ts";
import { setUp } from "./set-up.ts";
import { problemSetting } from "./setting.ts";
import { Workbench } from "./workbench.ts";

async function wrapUp({ session, problem, layout }: Workbench): Promise<void> {
  const { source } = session.journal.state.oracle;
  if (source) await writeFile(join(session.root, layout.oracle), source);
  const paths = [layout.readme, layout.test, layout.implementation, ...(source ? [layout.oracle] : [])];
  const subject = `feat: solve ${problem.title} (#${problem.number}) via TDD`;
  await commitPaths(session.root, layout.branch, paths, subject);
  session.journal.record({ type: "solved" });
}

/** Auto-solve: the pair works on one problem's test file and implementation. */
export function solveTask(session: Session, problem: Problem): Task {
  const bench = new Workbench(session, problem);
  const { layout } = bench;
  const setting = problemSetting(bench);
  return {
    ...setting,
    // The oracle comes first, so that a refused key shows before anything is made in the workspace.
    prepare: () => (session.journal.state.oracle.wanted ? oracleStep(bench, setting) : setUp(bench)),
    judgeRed: async (base) => judgeNewTest(bench, (await session.store.read(base, layout.test)) ?? ""),
    greenFault,
    rule: () => ruleOnDispute(bench),
    ownPaths: async () => [layout.readme, layout.test, layout.implementation],
    checkDone: () => checkDone(bench),
    wrapUp: () => wrapUp(bench),
    close: () => bench.close(),
  };
}
