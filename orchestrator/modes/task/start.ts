import { UserError } from "../../../enforcer/errors.ts";
import { checkNoOperation, freeBranch, hasCommit, isRepository, placeOf } from "../../../enforcer/git/repository.ts";
import { slugOf } from "../../../enforcer/slug.ts";
import { whyIncomplete } from "../../../roles/plan/draft.ts";
import { inDependencyOrder, type Plan, planSchema } from "../../../roles/plan/plan.ts";
import { whyUnfit } from "../../../roles/tool-less/style.ts";
import { runSession, type Wanted, type Watched } from "../../engine/run.ts";
import { findUnfinished } from "../../engine/stored-sessions.ts";
import type { Summary } from "../../engine/summary.ts";
import type { TaskEvent } from "./events.ts";
import { taskMode } from "./mode.ts";
import { projectRules } from "./project.ts";
import { titleOfPlan } from "./request.ts";
import type { TaskState } from "./state.ts";

const SLUG_WORDS = 6;
/** Throws for whatever would stop a task, before anything is made for it. */
export async function checkTask(root: string, plan: Plan): Promise<void> {
  if (!whyIncomplete(plan)) inDependencyOrder(plan);
  projectRules(root);
  if (!(await isRepository(root)) || !(await hasCommit(root))) {
    throw new UserError(`${root} is not in a git repository with a commit.`, "Commit the project first.");
  }
  checkNoOperation(await placeOf(root));
}

/** A branch that is taken may hold other work, so a task never goes onto one. */
function branchFor(root: string, title: string): Promise<string> {
  return freeBranch(root, `tdd/task-${slugOf(title).split("-").slice(0, SLUG_WORDS).join("-")}`);
}

/** Builds a plan test-first in the user's own repository, or goes on with its unfinished session. Call `checkTask` first. */
export async function buildPlan(plan: Plan, options: Watched<TaskState, TaskEvent>): Promise<Summary> {
  const { root, settings, models } = options;
  const needsPlanner = whyIncomplete(plan) !== undefined;
  for (const role of ["driver", "navigator", ...(needsPlanner ? (["planner"] as const) : [])] as const) {
    const unfit = whyUnfit(await models(settings.roles[role]?.model), "repository");
    if (unfit) throw new UserError(unfit, "Name another with --model.");
  }
  const title = titleOfPlan(plan);
  const wanted: Wanted = {
    title,
    find: () =>
      findUnfinished(root, ({ subject }) => planSchema.safeParse(subject.plan).data?.rawText === plan.rawText),
    start: async () => ({ subject: { plan, needsPlanner }, title, dir: ".", branch: await branchFor(root, title) }),
  };
  return runSession(taskMode, wanted, options);
}
