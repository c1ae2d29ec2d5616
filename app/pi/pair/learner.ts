import type { Learner } from "../../../api/sessions.ts";
import { line } from "../../view/line.ts";
import type { LineQueue } from "../../view/line-queue.ts";
import type { Display } from "./display.ts";

/** The learner at pi's editor. During their session, what they type goes to it and not to pi's own agent. */
export function editorLearner(display: Display, typed: LineQueue): Learner {
  return {
    async ask(prompt, signal) {
      display.print(line("prompt", prompt));
      const text = await typed.next(signal);
      if (text !== undefined) display.print(line("quiet", `> ${text}`));
      return text;
    },
  };
}
