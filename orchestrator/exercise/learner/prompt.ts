import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { readIfThere, unlessUnreachable } from "../../../enforcer/disk.ts";
import { messageOf } from "../../../enforcer/errors.ts";
import { isSameCode } from "../../../languages/language.ts";
import { Pause } from "../../engine/limits.ts";
import { note } from "./events.ts";
import type { Learning } from "./state.ts";

const MAX_LINE_CHARACTERS = 8000;
const POLL_MS = 150;

/** The solution as it was when the last prompt was answered. */
const codeAtLastLine = new WeakMap<Learning, string | undefined>();

function saved({ session }: Learning, path: string): string | undefined {
  return unlessUnreachable(() => readIfThere(session.root, path));
}

/**
 * Reads the files again and again, since change events miss a folder that git has replaced, and many mounted ones.
 * A save counts once two readings agree, as an editor may write in several steps.
 */
async function followSaves(exercise: Learning, onSave: () => Promise<void>, stop: AbortSignal): Promise<void> {
  const { session, layout, language } = exercise;
  const read = (): (string | undefined)[] => [layout.implementation, layout.test].map((path) => saved(exercise, path));
  let latest = read();
  // Between two prompts the session changes only the solution's comments and layout, so any other change is a save.
  const [code, earlier] = [latest[0], codeAtLastLine.get(exercise)];
  let known = code && earlier && !isSameCode(language, code, earlier) ? [] : latest;
  while (await sleep(POLL_MS, true, { signal: stop }).catch(() => false)) {
    const before = latest;
    latest = read();
    if (latest.includes(undefined) || !isDeepStrictEqual(latest, before) || isDeepStrictEqual(latest, known)) continue;
    known = latest;
    await onSave().catch((error: unknown) => {
      if (!session.signal.aborted) session.journal.record(note(`The tests did not run: ${messageOf(error)}`));
    });
  }
}

async function askForLine({ session: { journal, person, signal } }: Learning, prompt: string): Promise<string> {
  for (;;) {
    const text = (await person?.ask(prompt, signal))?.trim();
    if (text === undefined) throw new Pause();
    if (text.length > MAX_LINE_CHARACTERS)
      journal.record(
        note(`That is over ${MAX_LINE_CHARACTERS} characters. Code goes in the files; say the rest more briefly.`),
      );
    else if (text !== "") return text;
  }
}

/**
 * Asks until the learner types a line. The end of their input pauses the session.
 * While it waits, each save of their files calls `onSave`, which must not write them. A line waits for that call.
 */
export async function nextLine(exercise: Learning, prompt: string, onSave?: () => Promise<void>): Promise<string> {
  if (!onSave || !exercise.session.settings.runOnSave) return askForLine(exercise, prompt);
  const answered = new AbortController();
  const [saves, line] = await Promise.allSettled([
    followSaves(exercise, onSave, answered.signal),
    askForLine(exercise, prompt).finally(() => {
      answered.abort();
      codeAtLastLine.set(exercise, saved(exercise, exercise.layout.implementation));
    }),
  ]);
  if (line.status === "rejected") throw line.reason;
  if (saves.status === "rejected") throw saves.reason;
  return line.value;
}
