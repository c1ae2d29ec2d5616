import type { Session, Setting, Task } from "../../engine/session.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { problemSetting } from "../../exercise/session/briefing.ts";
import { doneVerdict } from "../../exercise/session/done-gate.ts";
import { Workbench } from "../../exercise/session/exercise.ts";
import { greenFault, importFault, judgeNewTest, ruleOnDispute } from "../../exercise/session/gates.ts";
import { oracleStep } from "../../exercise/session/oracle.ts";
import { setUp } from "../../exercise/session/set-up.ts";
import { readIfThere } from "../../exercise/wrap-up/files.ts";
import { wrapUp } from "../../exercise/wrap-up/wrap-up.ts";
import { reviewStep } from "./review.ts";

const OWNERS = { implementation: "navigator", test: "driver", oracle: "verifier" } as const;

/** Work on one problem's test file and implementation. */
export function problemTask(bench: Workbench, setting: Setting): Task {
  const { session, layout } = bench;
  return {
    ...setting,
    // The oracle comes first, so that a refused key shows before anything is made in the workspace.
    prepare: () => (session.journal.state.oracle.wanted ? oracleStep(bench, setting) : setUp(bench)),
    judgeRed: async (base) => judgeNewTest(bench, (await session.store.read(base, layout.test)) ?? ""),
    greenFault,
    rule: () => ruleOnDispute(bench),
    ownPaths: async () => [layout.readme, layout.test, layout.implementation],
    checkDone: async () => session.journal.record(...(await doneVerdict(bench))),
    wrapUp: () =>
      wrapUp(bench, setting, { writeUp: () => reviewStep(bench, setting), ownerOf: (file) => OWNERS[file] }),
    close: () => bench.close(),
  };
}

export function solveTask(session: Session, problem: Problem): Task {
  const bench = new Workbench(session, problem);
  const implementation = (): string => readIfThere(session.root, bench.layout.implementation) ?? "";
  return {
    ...problemTask(bench, problemSetting(bench)),
    greenFault: (run, required) => importFault(implementation()) ?? greenFault(run, required),
  };
}
