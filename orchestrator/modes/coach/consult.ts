import { render } from "../../../templates/render.ts";
import { type Briefing, NO_FILES } from "../../engine/briefing.ts";
import { rejection, unusable } from "../../engine/rejection.ts";
import { type Turn, takeTurn } from "../../engine/turn.ts";
import { exerciseBriefing } from "../../exercise/session/briefing.ts";
import { type Coaching, withoutOurTodos } from "./files.ts";
import { type Allowance, leakIn } from "./leaks.ts";

const ATTEMPTS = 2;
const REMEMBERED_LINES = 8;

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

export function allowance(exercise: Coaching, level: Allowance["level"]): Allowance {
  return { level, problem: exercise.problem, own: learnersOwn(exercise) };
}

function instruction({ state }: Coaching, template: string, values: object): string {
  const { conversation, lesson } = state;
  return render("coach/turn", {
    findings: state.findings ?? false,
    todos: (lesson.todos ?? []).map((text, index) => `TODO ${index + 1}: ${text}`),
    conversation: conversation.slice(-REMEMBERED_LINES),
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
  /** Why the turn cannot be used. The Coach is told, and tries once more. */
  faultIn(turn: Turn): string | undefined;
}

/** The Coach's last attempt, and what is still wrong with it. The caller closes the exchange with `handled`. */
export async function consult(exercise: Coaching, request: Consultation): Promise<{ turn: Turn; fault?: string }> {
  const { session } = exercise;
  const attempts = Math.min(ATTEMPTS, session.settings.limits.retries + 1);
  for (;;) {
    const asked = {
      role: "coach",
      instruction: instruction(exercise, request.template, request.values),
      fields: request.fields,
      mayAsk: true,
      endsWith: exercise.layout.implementation,
    } as const;
    const turn = await takeTurn(session, coachBriefing(exercise, request.mayEdit), asked);
    const fault = request.faultIn(turn);
    if (!fault || (session.journal.state.rejections.coach?.length ?? 0) + 1 >= attempts) return { turn, fault };
    session.journal.record(rejection("coach", [unusable(fault)]));
  }
}

/** Words for the learner that have passed the leak check, or undefined when the Coach gave none that do. */
export async function coachWords(
  exercise: Coaching,
  template: string,
  values: object,
  level: Allowance["level"],
): Promise<string | undefined> {
  const faultIn = ({ prose }: Turn): string | undefined =>
    prose === "" ? "Say something to the learner." : leakIn(prose, allowance(exercise, level));
  const { turn, fault } = await consult(exercise, { template, values, faultIn });
  return fault ? undefined : turn.prose;
}
