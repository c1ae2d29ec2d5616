import { lazily } from "../../../enforcer/lazy.ts";
import type { Mode } from "../../engine/mode.ts";
import { exerciseVerdict } from "../../exercise/session/state.ts";
import { type CoachEvent, coachEventSchema } from "./events.ts";
import { applyToCoach, type CoachState, initialCoach } from "./state.ts";

export const coachMode: Mode<CoachState, CoachEvent> = {
  name: "coach",
  events: coachEventSchema,
  initial: initialCoach,
  apply: applyToCoach,
  verdict: exerciseVerdict,
  isInteractive: true,
  open: async (run) => (await lazily(() => import("./steps.ts"))).openCoach(run),
  uncommitted: async (root, { state }) =>
    (await lazily(() => import("../../exercise/session/uncommitted.ts"))).uncommittedFiles(root, state),
};
