import type { Session, Task } from "../../engine/session.ts";
import type { State } from "../../engine/state.ts";
import type { Problem } from "../../exercise/problem/problem.ts";
import { Workbench } from "../../exercise/session/exercise.ts";
import { wrapUp } from "../../exercise/wrap-up/wrap-up.ts";
import { problemTask } from "../solve/steps.ts";
import { closingStep } from "./closing.ts";
import { codeStep, learnStep } from "./code-step.ts";
import { coachSetting } from "./consult.ts";
import { writeDebrief } from "./debrief.ts";
import { testStep } from "./test-step.ts";
import { oneLine } from "./todos.ts";

function commitSubject({ cycle, cycles }: State): string {
  if (!cycle) return `learn: rework after cycle ${cycles.length}`;
  const name = oneLine(cycle.test.name.split(" > ").at(-1) ?? "");
  return `learn: cycle ${cycle.number} - ${name}${cycle.confirming ? " (confirming)" : ""}`;
}

/** Coach mode: the same loop and gates, with the learner in the Navigator's place. */
export function coachTask(session: Session, problem: Problem): Task {
  const bench = new Workbench(session, problem);
  const setting = coachSetting(bench);
  return {
    ...problemTask(bench, setting),
    steps: { red: () => testStep(bench), green: () => learnStep(bench), refactor: () => codeStep(bench) },
    commitSubject,
    checkDone: () => closingStep(bench),
    // The learner's files are never sent to a model to be mended.
    wrapUp: () =>
      wrapUp(bench, setting, {
        writeUp: () => writeDebrief(bench),
        ownerOf: (file) => (file === "oracle" ? "verifier" : undefined),
      }),
  };
}
