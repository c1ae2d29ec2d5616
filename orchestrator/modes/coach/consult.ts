import { excerpt } from "../../../enforcer/runners/failures.ts";
import { render } from "../../../templates/render.ts";
import { type Briefing, NO_FILES } from "../../engine/briefing.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { type Turn, takeTurn } from "../../engine/turn.ts";
import { exerciseBriefing } from "../../exercise/session/briefing.ts";
import type { HintLevel } from "./events.ts";
import { type Coaching, withoutOurTodos } from "./files.ts";
import { hintLevelOf } from "./ladders.ts";
import type { Allowance } from "./leaks.ts";
import { whyWithheld } from "./screening.ts";

const ATTEMPTS = 2;
const REMEMBERED_LINES = 16;
const MAX_REMEMBERED_CHARACTERS = 1200;

/** The roles see this problem's two files and nothing else, so an earlier solution stays out of sight. */
export function coachBriefing(exercise: Coaching, mayEdit = false): Briefing {
  const { layout } = exercise;
  const pair = exerciseBriefing(exercise);
  return {
    ...pair,
    // An outline would have the Driver choose the test, which here is the learner's to choose.
    outline: async (role) => (role === "verifier" ? pair.outline?.(role) : undefined),
    mayRead: (path) => [layout.readme, layout.test, layout.implementation].includes(path),
    scope(writes) {
      if (writes !== "implementation") return pair.scope(writes);
      return mayEdit
        ? { description: "TODO comments only", allows: (path) => path === layout.implementation }
        : NO_FILES;
    },
  };
}

/** The learner's words, code and tests. The Coach's own TODOs are not among them. */
export function learnersOwn(exercise: Coaching): string[] {
  const { words, code } = exercise.state;
  const versions = [...code, exercise.read("implementation")].map((text) => withoutOurTodos(exercise, text));
  return [...words, ...versions, exercise.read("test")];
}

/** A reply that was not asked for as a hint stays at the level that the cycle has reached, short of pseudocode. */
export function levelReached({ state }: Coaching): HintLevel {
  return hintLevelOf(state.lesson) >= 2 ? 2 : 1;
}

export function allowance(exercise: Coaching, level: HintLevel, isSyntax = false): Allowance {
  return { level, isSyntax, problem: exercise.problem, own: learnersOwn(exercise), asked: exercise.state.heard };
}

/** The latest lines, each cut to a length that a prompt can afford. */
export function conversationOf({ state }: Coaching, lines = REMEMBERED_LINES): string[] {
  return state.conversation
    .slice(-lines)
    .map(({ by, text }) => `${by}: ${excerpt(text, MAX_REMEMBERED_CHARACTERS).replaceAll("\n", "\n  ")}`);
}

function instruction(exercise: Coaching, { template, values, lines }: Consultation): string {
  const { findings, lesson, interview } = exercise.state;
  return render("coach/turn", {
    findings: findings ?? false,
    interview,
    todos: (lesson.todos ?? []).map((text, index) => `TODO ${index + 1}: ${text}`),
    conversation: conversationOf(exercise, lines),
    task: render(`coach/${template}`, values).trim(),
  });
}

export interface Consultation {
  /** A prompt in templates/coach, and its values. */
  template: string;
  values: object;
  /** The labels of the fields that the prompt asks for, by name. */
  fields?: Record<string, string>;
  mayEdit?: boolean;
  /** How much of the conversation it needs, if more than usual. */
  lines?: number;
  /** Why the turn cannot be used. The Coach is told, and tries once more. */
  faultIn(turn: Turn): Promise<string | undefined> | string | undefined;
}

/** The Coach's last attempt, and what is still wrong with it. The caller closes the exchange with `handled`. */
export async function consult(exercise: Coaching, request: Consultation): Promise<{ turn: Turn; fault?: string }> {
  const { session } = exercise;
  const attempts = Math.min(ATTEMPTS, session.settings.limits.retries + 1);
  for (;;) {
    const asked = {
      role: "coach",
      instruction: instruction(exercise, request),
      fields: request.fields,
      mayAsk: true,
      endsWith: exercise.layout.implementation,
    } as const;
    const turn = await takeTurn(session, coachBriefing(exercise, request.mayEdit), asked);
    const fault = await request.faultIn(turn);
    if (!fault || (session.journal.state.rejections.coach?.length ?? 0) + 1 >= attempts) return { turn, fault };
    session.journal.record(rejection("coach", [unusable(fault)]));
  }
}

/** Words for the learner that have passed the leak guard, or undefined when the Coach gave none that do. */
export async function coachWords(
  exercise: Coaching,
  template: string,
  values: object,
  allowed: Allowance,
): Promise<string | undefined> {
  const faultIn = async ({ prose }: Turn): Promise<string | undefined> =>
    prose === "" ? "Say something to the learner." : whyWithheld(exercise, prose, allowed);
  const { turn, fault } = await consult(exercise, { template, values, faultIn });
  return fault ? undefined : turn.prose;
}
