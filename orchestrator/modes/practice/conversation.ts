import { posix } from "node:path";
import { duration, plural } from "../../../enforcer/text.ts";
import { render } from "../../../templates/render.ts";
import { Pause } from "../../engine/limits.ts";
import { describeValue } from "../../exercise/judge/describe.ts";
import { readUtterance } from "../../exercise/learner/commands.ts";
import { type LearnerEvent, note } from "../../exercise/learner/events.ts";
import { runOwnInput } from "../../exercise/learner/own-input.ts";
import { nextLine } from "../../exercise/learner/prompt.ts";
import { timeSoFar } from "../../exercise/learner/state.ts";
import { checkSaved, handIn } from "./checks.ts";
import type { PracticeState, Practising } from "./state.ts";

const LEVELS = [1, 2, 3] as const;

function preparedHints({ material }: PracticeState): string[] {
  return material?.hints?.slice(0, LEVELS.length) ?? [];
}

/** Shows the results of the saved code. That hands nothing in. */
export async function showResults(exercise: Practising): Promise<void> {
  const { passed, results } = await checkSaved(exercise, exercise.read("implementation"));
  exercise.session.journal.record(note(passed ? `${results}\n\nType \`continue\` to hand it in.` : results));
}

function hintEvents({ state }: Practising): LearnerEvent[] {
  const hints = preparedHints(state);
  if (hints.length === 0)
    return [note("This problem comes with no hints. Try a small input by hand, and compare that with `run ARGS`.")];
  const say = (text: string): LearnerEvent => ({ ...note(text), isMarkdown: true });
  const numbered = (index: number): string => `Hint ${index + 1} of ${hints.length}:\n\n${hints[index]}`;
  const given = state.hints.length;
  const [text, level] = [hints[given], LEVELS[given]];
  if (text !== undefined && level) return [{ type: "hint", level, cause: "hint", text }, say(numbered(given))];
  return [say([...hints.keys()].map(numbered).join("\n\n")), note("Those are all. `give up` ends the session.")];
}

function describeStatus({ state, layout }: Practising): string {
  const { tests, failures, hints, oracle } = state;
  const prepared = preparedHints(state).length;
  const facts = [
    duration(timeSoFar(state)),
    plural(failures, "failed attempt"),
    prepared > 0 ? `${hints.length} of ${plural(prepared, "hint")} used` : "no prepared hints",
    tests ? `last run: ${tests.passed} passed, ${tests.failed} failed` : "no test run yet",
  ];
  const checks = oracle.source ? "the tests, the examples and verification" : "the tests and the examples only";
  return `${facts.join(" · ")}\nThe statement is in ${layout.readme}. \`continue\` checks ${checks}.`;
}

function firstInput({ problem }: Practising): string {
  return problem.examples[0]?.args.map(describeValue).join(", ") ?? "";
}

function describeCommands(exercise: Practising): string {
  return render("practice/help", {
    example: firstInput(exercise),
    runOnSave: exercise.session.settings.runOnSave,
  }).trimEnd();
}

function describeUnknown(exercise: Practising, text: string): string {
  return readUtterance(text.split(/\s/)[0] ?? "").command === "run"
    ? `Those are no arguments. Type \`run\` alone for the tests, \`run example 1\`, or values: run ${firstInput(exercise)}`
    : "Practice has no Coach to answer that. Type `help` for the commands.";
}

async function answer(exercise: Practising, text: string): Promise<void> {
  const { journal } = exercise.session;
  const { command, args } = readUtterance(text);
  switch (command) {
    case "continue":
    case "done":
      return handIn(exercise);
    case "run":
      return args ? journal.record(note(await runOwnInput(exercise, args))) : showResults(exercise);
    case "hint":
    case "stuck":
    case "reveal":
      return journal.record(...hintEvents(exercise));
    case "status":
      return journal.record(note(describeStatus(exercise)));
    case "help":
      return journal.record(note(describeCommands(exercise)));
    case "give-up":
      return journal.record({ type: "gave-up" });
    case "quit":
      throw new Pause();
    default:
      return journal.record(note(describeUnknown(exercise, text)));
  }
}

/** One line of the learner's, and what follows from it. */
export async function listen(exercise: Practising): Promise<void> {
  const { session, layout, state } = exercise;
  const prompt = `[${duration(timeSoFar(state))}] Write your code in ${posix.basename(layout.implementation)}, save it, and type \`continue\`.\nAlso: run ARGS, hint, status, help, quit, give up.`;
  const text = await nextLine(exercise, prompt, () => showResults(exercise));
  session.journal.record({ type: "heard", text, prompt });
  await answer(exercise, text);
}
