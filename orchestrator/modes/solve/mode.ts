import { z } from "zod";
import { lazily } from "../../../enforcer/lazy.ts";
import type { Mode } from "../../engine/mode.ts";
import { type ExerciseEvent, exerciseEvents } from "../../exercise/session/events.ts";
import { exerciseVerdict } from "../../exercise/session/state.ts";
import { applyToSolve, initialSolve, type SolveState } from "./state.ts";

export const solveMode: Mode<SolveState, ExerciseEvent> = {
  name: "solve",
  events: z.discriminatedUnion("type", exerciseEvents),
  initial: initialSolve,
  apply: applyToSolve,
  verdict: exerciseVerdict,
  isInteractive: false,
  open: async (run) => (await lazily(() => import("./steps.ts"))).openSolve(run),
  uncommitted: async (root, { state }) =>
    (await lazily(() => import("../../exercise/session/uncommitted.ts"))).uncommittedFiles(root, state),
};
