import { lazily } from "../../../enforcer/lazy.ts";
import type { Mode } from "../../engine/mode.ts";
import { type TaskEvent, taskEventSchema } from "./events.ts";
import { applyToTask, initialTask, type TaskState } from "./state.ts";
import { taskVerdict } from "./summary.ts";

export const taskMode: Mode<TaskState, TaskEvent> = {
  name: "task",
  events: taskEventSchema,
  initial: initialTask,
  apply: applyToTask,
  verdict: taskVerdict,
  isInteractive: false,
  open: async (run) => (await lazily(() => import("./steps.ts"))).openTask(run),
  uncommitted: async (_root, journal) => (await lazily(() => import("./edit-log.ts"))).journalEditLog(journal).net(),
};
