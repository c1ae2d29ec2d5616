import { beforeHandoff, hasHandoff, readFields } from "../../../roles/replies/fields.ts";
import { render } from "../../../templates/render.ts";
import type { Setting } from "../../engine/session.ts";
import { type Turn, takeTurn } from "../../engine/turn.ts";
import { problemSetting } from "../../exercise/session/briefing.ts";
import type { Workbench } from "../../exercise/session/exercise.ts";
import { readNow } from "./files.ts";
import { type Allowance, leakIn } from "./leaks.ts";
import { allLessons, coachState } from "./state.ts";
import { todoComments, withoutTodos } from "./todos.ts";

const ATTEMPTS = 2;
const REMEMBERED_LINES = 8;

/** The roles see this problem's two files and nothing else, so an earlier solution stays out of sight. */
export function coachSetting(bench: Workbench, mayEdit = false): Setting {
  const { layout } = bench;
  const pair = problemSetting(bench);
  const setting: typeof pair = {
    ...pair,
    shortAsk: async (role) => (role === "verifier" ? pair.shortAsk?.(role) : undefined),
    mayRead: (path) => [layout.readme, layout.test, layout.implementation].includes(path),
    scope(writes) {
      if (writes !== "implementation") return pair.scope(writes);
      return {
        description: "TODO comments only, and only when asked",
        allows: (path) => mayEdit && path === layout.implementation,
      };
    },
  };
  return setting;
}

export function ourComments({ session }: Workbench): string[] {
  return allLessons(coachState(session.journal.entries)).flatMap(({ todos }) => todoComments(todos ?? []));
}

/** The learner's words, code and tests. The Coach's own TODOs are not among them. */
export function learnersOwn(bench: Workbench): string[] {
  const { words, code } = coachState(bench.session.journal.entries);
  const comments = ourComments(bench);
  const versions = [...code, readNow(bench, "implementation")].map((text) => withoutTodos(text, comments));
  return [...words, ...versions, readNow(bench, "test")];
}

export function allowance(bench: Workbench, level: Allowance["level"]): Allowance {
  return { level, problem: bench.problem, own: learnersOwn(bench) };
}

/** A reply's prose, and the fields that follow it, with or without their heading. */
export function splitReply(
  text: string,
  labels: Record<string, string>,
): { prose: string; fields: Record<string, string> } {
  if (hasHandoff(text)) return { prose: beforeHandoff(text), fields: readFields(text, labels) ?? {} };
  const isField = (line: string): boolean => Object.keys(readFields(`HANDOFF\n${line}`, labels) ?? {}).length > 0;
  const prose = text.split("\n").filter((line) => !isField(line));
  return { prose: prose.join("\n").trim(), fields: readFields(`HANDOFF\n${text}`, labels) ?? {} };
}

function instruction({ session }: Workbench, template: string, values: object): string {
  const { entries, state } = session.journal;
  const conversation = entries.flatMap((entry) => {
    if (entry.type === "heard") return [`Learner: ${entry.text}`];
    return entry.type === "said" && entry.by === "coach" ? [`Coach: ${entry.text}`] : [];
  });
  return render("coach/turn", {
    findings: state.findings ?? false,
    todos: (coachState(entries).lesson.todos ?? []).map((text, index) => `TODO ${index + 1}: ${text}`),
    conversation: conversation.slice(-REMEMBERED_LINES),
    task: render(`coach/${template}`, values).trim(),
  });
}

export interface Consultation {
  /** A prompt in templates/coach, and its values. */
  template: string;
  values: object;
  mayEdit?: boolean;
  /** Why the turn cannot be used. The Coach is told, and tries once more. */
  faultIn(turn: Turn): string | undefined;
}

/** The Coach's last attempt, and what is still wrong with it. The caller closes the exchange with `handled`. */
export async function consult(bench: Workbench, request: Consultation): Promise<{ turn: Turn; fault?: string }> {
  const { session } = bench;
  const attempts = Math.min(ATTEMPTS, session.settings.limits.retries + 1);
  for (;;) {
    const asked = { role: "coach", instruction: instruction(bench, request.template, request.values) } as const;
    const turn = await takeTurn(session, coachSetting(bench, request.mayEdit), asked);
    const fault = request.faultIn(turn);
    if (!fault || (session.journal.state.rejections.coach?.length ?? 0) + 1 >= attempts) return { turn, fault };
    session.journal.record({ type: "rejected", role: "coach", fault });
  }
}

/** Words for the learner that have passed the leak check, or undefined when the Coach gave none that do. */
export async function coachWords(
  bench: Workbench,
  template: string,
  values: object,
  level: Allowance["level"],
): Promise<string | undefined> {
  const faultIn = ({ text }: Turn): string | undefined =>
    beforeHandoff(text) === "" ? "Say something to the learner." : leakIn(beforeHandoff(text), allowance(bench, level));
  const { turn, fault } = await consult(bench, { template, values, faultIn });
  return fault ? undefined : beforeHandoff(turn.text);
}
