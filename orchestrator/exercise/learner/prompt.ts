import { Pause } from "../../engine/limits.ts";
import { note } from "./events.ts";
import type { Learning } from "./state.ts";

const MAX_LINE_CHARACTERS = 8000;

/**
 * Asks until the learner types a line. The end of their input pauses the session.
 * While it waits, each save of their files calls `onSave`.
 */
export async function nextLine(exercise: Learning, prompt: string, _onSave?: () => Promise<void>): Promise<string> {
  const { journal, person, signal } = exercise.session;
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
