import { z } from "zod";
import { lazily } from "../../../enforcer/lazy.ts";
import type { Mode } from "../../engine/mode.ts";
import { type LearnerEvent, learnerEvents } from "../../exercise/learner/events.ts";
import { exerciseVerdict } from "../../exercise/session/state.ts";
import { applyToPractice, initialPractice, type PracticeState } from "./state.ts";

export const practiceMode: Mode<PracticeState, LearnerEvent> = {
  name: "practice",
  events: z.discriminatedUnion("type", learnerEvents),
  initial: initialPractice,
  apply: applyToPractice,
  verdict: exerciseVerdict,
  isInteractive: true,
  hasNoRoles: true,
  open: async (run) => (await lazily(() => import("./steps.ts"))).openPractice(run),
  uncommitted: async (root, { state }) =>
    (await lazily(() => import("../../exercise/session/uncommitted.ts"))).uncommittedFiles(root, state),
};
