import type { Problem } from "../problem/problem.ts";
import type { Session, Setting, Task } from "../session/session.ts";
import { readIfThere } from "../wrap-up/files.ts";
import { reviewStep } from "../wrap-up/review.ts";
import { wrapUp } from "../wrap-up/wrap-up.ts";
import { doneVerdict } from "./done-gate.ts";
import { greenFault, importFault, judgeNewTest, ruleOnDispute } from "./gates.ts";
import { oracleStep } from "./oracle.ts";
import { setUp } from "./set-up.ts";
import { problemSetting } from "./setting.ts";
import { Workbench } from "./workbench.ts";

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
