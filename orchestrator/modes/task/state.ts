import { firstLine } from "../../../enforcer/text.ts";
import { type Kind, readCriterion } from "../../../roles/plan/criterion.ts";
import { inDependencyOrder, type Plan, type PlanStep, planSchema } from "../../../roles/plan/plan.ts";
import type { CoreEvent } from "../../engine/events.ts";
import type { State } from "../../engine/state.ts";
import type { TaskEvent, TaskEventOf } from "./events.ts";

/** One cycle's commit, with the tests that it brought. */
export interface Proof extends Pick<TaskEventOf<"covered">, "tests" | "confirming" | "byExitCode"> {
  commit: string;
}

export interface Criterion {
  step: PlanStep;
  kind: Kind;
  text: string;
  proofs: Proof[];
  isMet: boolean;
  /** The user has spoken while it was being built. */
  wasAsked?: boolean;
}

export interface TaskState extends State {
  mode: "task";
  plan: Plan;
  /** Until there is an approved plan. `isOutdated`: the user has said something since the draft. */
  planning?: { draft?: string; isOutdated?: boolean };
  /** In the order in which they are built. */
  criteria: Criterion[];
  detectedRules?: TaskEventOf<"rules-detected">["rules"];
  survey?: TaskEventOf<"surveyed">;
  conventions?: string;
  baseline?: TaskEventOf<"baseline">;
  redRun?: TaskEventOf<"red-run">;
  /** The Driver has said that the open cycle's test is the criterion's last. */
  isLastTest?: boolean;
  covered?: TaskEventOf<"covered">;
  /** The commits that fix what the Reviewer found, and what it said when it found no more. */
  fixes: Proof[];
  review?: string;
  /** Its tests that were withdrawn, each with the reason. */
  dismissed: string[];
  /** The Reviewer's findings since the session was started or resumed. */
  reopenings: number;
  firstCommit?: string;
  changedTests: string[];
  flakyTests: string[];
  checkoutUntested?: string;
  /** The roles' edits since the last commit, and the checkpoints between them. */
  edits: Omit<TaskEventOf<"edited">, "type">[];
}

/** A step that lists no criteria has its description as the only one. */
function criteriaOf(plan: Plan): Criterion[] {
  return inDependencyOrder(plan).flatMap((step) => {
    const texts = step.acceptanceCriteria.length > 0 ? step.acceptanceCriteria : [step.what ?? step.title];
    return texts.map((text) => ({ step, ...readCriterion(text), proofs: [], isMet: false }));
  });
}

export function initialTask(state: State): TaskState {
  const plan = planSchema.parse(state.start.subject.plan);
  const planning = state.start.subject.needsPlanner ? {} : undefined;
  return {
    ...state,
    mode: "task",
    plan,
    planning,
    criteria: planning ? [] : criteriaOf(plan),
    fixes: [],
    dismissed: [],
    reopenings: 0,
    changedTests: [],
    flakyTests: [],
    edits: [],
  };
}

/** The request or plan in the user's own words. */
export function askedFor({ start }: TaskState): string {
  return planSchema.parse(start.subject.plan).rawText;
}

export function currentCriterion({ criteria, baseline }: TaskState): Criterion | undefined {
  return baseline?.criterion === undefined ? undefined : criteria[baseline.criterion];
}

/** A cycle with no criterion fixes what the Reviewer found. */
export function currentKind(task: TaskState): Kind {
  return currentCriterion(task)?.kind ?? "add";
}

export function proofsOf({ criteria, fixes }: TaskState): Proof[] {
  return [...criteria.flatMap(({ proofs }) => proofs), ...fixes];
}

function withCurrent(task: TaskState, change: Partial<Criterion>): Criterion[] {
  return task.criteria.map((each) => (each === currentCriterion(task) ? { ...each, ...change } : each));
}

function afterCommit(task: TaskState, commit: string): Partial<TaskState> {
  const current = currentCriterion(task);
  const { tests = [], confirming = false, byExitCode = false, isPartial, retired = [] } = task.covered ?? {};
  const proof = { tests, confirming, byExitCode, commit };
  const gone = new Set(retired);
  const kept = (proofs: Proof[]): Proof[] =>
    proofs.map((each) => ({ ...each, tests: each.tests.filter((id) => !gone.has(id)) }));
  return {
    criteria: task.criteria.map((each) =>
      each === current
        ? { ...each, proofs: [...kept(each.proofs), proof], isMet: !isPartial }
        : { ...each, proofs: kept(each.proofs) },
    ),
    fixes: [...kept(task.fixes), ...(current ? [] : [proof])],
    changedTests: [...new Set([...task.changedTests, ...(task.covered?.changedTests ?? [])])],
    firstCommit: task.firstCommit ?? commit,
    stage: "red",
    handoff: isPartial ? task.handoff : undefined,
    reworks: 0,
    review: undefined,
    baseline: undefined,
    redRun: undefined,
    covered: undefined,
    edits: [],
  };
}

/** A turn that writes nothing to keep is over, and the next one starts afresh. */
const TURN_SETTLED = { ended: undefined, base: undefined, rejections: {}, lookups: {}, message: undefined };

export function applyToTask(task: TaskState, event: CoreEvent | TaskEvent): Partial<TaskState> {
  switch (event.type) {
    case "plan-drafted":
      return { planning: { draft: event.text }, ended: undefined, question: undefined, rejections: {}, lookups: {} };
    case "answered":
      return {
        planning: task.planning && { ...task.planning, isOutdated: true },
        criteria: withCurrent(task, { wasAsked: true }),
      };
    case "planned":
      return { planning: undefined, plan: event.plan, criteria: criteriaOf(event.plan) };
    case "rules-detected":
      return { detectedRules: event.rules };
    case "surveyed":
      return { survey: event };
    case "conventions":
      return { conventions: event.survey };
    case "baseline": {
      // A criterion that was met comes up again when its test has stopped passing.
      const criteria = task.criteria.map((each, index) =>
        index === event.criterion && each.isMet ? { ...each, proofs: [], isMet: false } : each,
      );
      return { criteria, baseline: event };
    }
    case "red-run":
      return { redRun: event };
    case "red":
      return { isLastTest: event.next === "done", reopenings: task.reopenings + (currentCriterion(task) ? 0 : 1) };
    case "ruled": {
      if (!event.withdrawn) return {};
      const dismissed = currentCriterion(task) ? [] : [`${task.cycle?.test.name}: ${firstLine(event.reason)}`];
      // Outside an addition the Driver's edits stay, and so does the checkpoint that undoes them.
      const base = currentKind(task) === "add" ? undefined : task.base;
      return { redRun: undefined, base, dismissed: [...task.dismissed, ...dismissed] };
    }
    case "edited":
      return { edits: [...task.edits, event] };
    // In format 1, these events were the only record of their checkpoints.
    case "turn-started":
    case "green":
      return event.snapshot ? { edits: [...task.edits, { files: [], snapshot: event.snapshot }] } : {};
    case "commit-refused": {
      const { redRun } = task;
      const select = redRun?.select?.length ? [...new Set([...redRun.select, ...event.files])] : undefined;
      return {
        stage: task.cycle ? "green" : "red",
        reworks: task.reworks + 1,
        redRun: redRun && { ...redRun, select },
      };
    }
    case "covered":
      return { covered: event };
    case "committed":
      return afterCommit(task, event.commit);
    case "criterion-met": {
      const criteria = withCurrent(task, { isMet: true });
      return {
        ...TURN_SETTLED,
        criteria,
        stage: "red",
        cycle: undefined,
        redRun: undefined,
        handoff: undefined,
        unmet: [],
      };
    }
    case "flaky":
      return { flakyTests: [...new Set([...task.flakyTests, ...event.tests])] };
    case "review-passed":
      return { ...TURN_SETTLED, review: event.remarks };
    case "checkout-untested":
      return { checkoutUntested: event.reason };
    case "resumed":
      return task.status === "stopped" ? { reopenings: 0 } : {};
    default:
      return {};
  }
}
