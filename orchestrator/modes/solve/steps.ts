import type { Work } from "../../engine/mode.ts";
import type { Run } from "../../engine/session.ts";
import type { State } from "../../engine/state.ts";
import { exerciseBriefing } from "../../exercise/session/briefing.ts";
import { doneVerdict } from "../../exercise/session/done-gate.ts";
import type { ExerciseEvent } from "../../exercise/session/events.ts";
import { Exercise } from "../../exercise/session/exercise.ts";
import { commitStep, exerciseWork } from "../../exercise/session/set-up.ts";
import { wrapUp } from "../../exercise/wrap-up/wrap-up.ts";
import { reviewStep } from "./review.ts";
import type { SolveState } from "./state.ts";

const OWNERS = { implementation: "navigator", test: "driver", oracle: "verifier" } as const;

function commitSubject({ cycle, cycles }: State): string {
  if (!cycle) return `refactor: after cycle ${cycles.length}`;
  return `test: cycle ${cycle.number} (${cycle.confirming ? "Confirming" : "Green"})`;
}

export async function openSolve(run: Run<SolveState, ExerciseEvent>): Promise<Work> {
  const exercise = await Exercise.open(run, "role");
  const briefing = exerciseBriefing(exercise);
  return exerciseWork(exercise, briefing, {
    commit: () => commitStep(exercise, commitSubject(exercise.state)),
    done: async () => run.journal.record(...(await doneVerdict(exercise))),
    "wrap-up": () =>
      wrapUp(exercise, briefing, { writeUp: () => reviewStep(exercise, briefing), ownerOf: (file) => OWNERS[file] }),
  });
}
