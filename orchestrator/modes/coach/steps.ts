import { ownName } from "../../../enforcer/runners/summary.ts";
import type { Work } from "../../engine/mode.ts";
import type { Run } from "../../engine/session.ts";
import type { State } from "../../engine/state.ts";
import { givenUpStep } from "../../exercise/learner/give-up.ts";
import { Exercise } from "../../exercise/session/exercise.ts";
import { commitStep, exerciseWork } from "../../exercise/session/set-up.ts";
import { type WriteUp, wrapUp } from "../../exercise/wrap-up/wrap-up.ts";
import { closingStep } from "./closing.ts";
import { codeStep, learnStep } from "./code-step.ts";
import { coachBriefing } from "./consult.ts";
import { writeDebrief } from "./debrief.ts";
import type { CoachEvent } from "./events.ts";
import { agreedSuite } from "./files.ts";
import type { CoachState } from "./state.ts";
import { testStep } from "./test-step.ts";
import { oneLine } from "./todos.ts";
import { workOut } from "./worked-solution.ts";

function commitSubject({ cycle, cycles }: State): string {
  if (!cycle) return `learn: rework after cycle ${cycles.length}`;
  return `learn: cycle ${cycle.number} - ${oneLine(ownName(cycle.test.name))}${cycle.confirming ? " (confirming)" : ""}`;
}

/** The same loop and gates as for a pair, with the learner in the Navigator's place. */
export async function openCoach(run: Run<CoachState, CoachEvent>): Promise<Work> {
  const exercise = await Exercise.open(run, "learner");
  const briefing = coachBriefing(exercise);
  const writeUp = (): Promise<WriteUp> => writeDebrief(exercise);
  return exerciseWork(exercise, briefing, {
    red: () => testStep(exercise),
    green: () => learnStep(exercise),
    refactor: () => codeStep(exercise),
    // The learner's file may hold tests that have not been through the gate.
    commit: () =>
      commitStep(exercise, commitSubject(exercise.state), [
        { path: exercise.layout.test, to: { mode: "100644", content: Buffer.from(agreedSuite(exercise)) } },
      ]),
    done: () => closingStep(exercise),
    // The learner's files are never sent to a model to be fixed.
    "wrap-up": () =>
      exercise.state.gaveUp
        ? givenUpStep(exercise, { writeUp, workOut: () => workOut(exercise) })
        : wrapUp(exercise, briefing, { writeUp, ownerOf: (file) => (file === "oracle" ? "verifier" : undefined) }),
  });
}
