import { duration } from "../../../enforcer/text.ts";
import { render } from "../../../templates/render.ts";
import { Pause } from "../../engine/limits.ts";
import { type CommandName, readUtterance, type Utterance } from "../../exercise/learner/commands.ts";
import { note } from "../../exercise/learner/events.ts";
import { runOwnInput } from "../../exercise/learner/own-input.ts";
import { nextLine } from "../../exercise/learner/prompt.ts";
import { timeSoFar } from "../../exercise/learner/state.ts";
import { readArguments } from "../../exercise/problem/examples.ts";
import type { CoachEventOf, Intent } from "./events.ts";
import type { Coaching } from "./files.ts";
import { respond } from "./respond.ts";
import { describeCurrent, describeStanding, showSaved } from "./standing.ts";
import { type Prompt, understand } from "./understand.ts";

/** A command, or else an answer to the prompt. */
export interface Heard extends Utterance {
  answer?: CoachEventOf<"understood">;
}

const COMMAND_FOR: Partial<Record<Intent, CommandName>> = {
  run: "run",
  continue: "continue",
  hint: "hint",
  feedback: "feedback",
  done: "done",
  pause: "quit",
  "give-up": "give-up",
};
const GIVE_UP_PROMPT =
  "Do you want to give up? That ends the session, and shows a worked solution.\nType `give up` if so. Otherwise go on:";

function withClock({ state, session }: Coaching, text: string): string {
  if (!state.interview) return text;
  return `[${duration(timeSoFar(state))} of ${session.settings.limits.interviewMinutes} min] ${text}`;
}

/** The learner's next line, or the one that a crash left unanswered. */
async function hear(exercise: Coaching, prompt: string): Promise<string> {
  const { journal } = exercise.session;
  const { heard, isBack } = exercise.state;
  if (heard !== undefined) return heard;
  if (isBack) journal.record(note(await describeStanding(exercise)));
  const text = await nextLine(exercise, withClock(exercise, prompt), () => showSaved(exercise));
  journal.record({ type: "heard", text, prompt });
  return text;
}

/** "run 2 pointers from both ends" is an answer. */
function areArguments({ problem }: Coaching, text: string): boolean {
  return text.startsWith(`${problem.signature.name}(`) || readArguments(text).rest === "";
}

async function meaningOf(exercise: Coaching, text: string, prompt: Prompt): Promise<Heard> {
  const { wait, understood } = exercise.state;
  const exact = readUtterance(wait === "which-todo" && /^[1-9]$/.test(text) ? `stuck ${text}` : text);
  if (exact.command && (!exact.args || areArguments(exercise, exact.args))) return exact;
  const found = understood ?? (await understand(exercise, text, prompt));
  const { intent, args, todo } = found;
  if (intent === "answer" || intent === "assertion") return { text, answer: found };
  return { text, command: intent === "hint" && wait === "which-todo" ? "stuck" : COMMAND_FOR[intent], todo, args };
}

/** Giving up cannot be undone, so it takes the exact command, or being understood so twice in a row. */
function giveUp(exercise: Coaching): void {
  const { understood, wait } = exercise.state;
  if (understood && wait !== "give-up") respond(exercise, [], "give-up");
  else respond(exercise, [{ type: "gave-up" }]);
}

/** Hears a line. Whatever means the same at every prompt is dealt with here, and gives undefined. */
export async function listen(exercise: Coaching, usual: Prompt): Promise<Heard | undefined> {
  const { stage, interview } = exercise.state;
  const isConfirming = exercise.state.wait === "give-up";
  const wait = isConfirming ? undefined : exercise.state.wait;
  const prompt = isConfirming ? { ...usual, text: `${GIVE_UP_PROMPT}\n${usual.text}` } : usual;
  const heard = await meaningOf(exercise, await hear(exercise, prompt.text), prompt);
  const say = (text: string): undefined => void respond(exercise, [note(text)], wait);
  switch (heard.command) {
    case "quit":
      respond(exercise, [], wait);
      throw new Pause();
    case "help":
      return say(render("coach/help", { interview }).trimEnd());
    case "status":
      return say(await describeStanding(exercise));
    case "run":
      return say(
        heard.args
          ? await runOwnInput(exercise, heard.args)
          : ((await describeCurrent(exercise)) ?? "There is no code or test to run yet."),
      );
    case "give-up":
      // At a closing question the problem is solved, and only that question is given up.
      return stage === "done" ? heard : void giveUp(exercise);
    case undefined:
      return heard.answer ? heard : void respond(exercise, [], wait);
    default:
      return heard;
  }
}

/** It can count against the learner, so it takes an exact command. */
export function leavesUnanswered({ state }: Coaching, { command }: Heard): boolean {
  return !state.understood && (command === "skip" || command === "give-up");
}
