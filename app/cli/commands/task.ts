import { UserError } from "../../../api/basics.ts";
import { task } from "../../../api/sessions.ts";
import type { SessionFlags } from "../flags.ts";
import { runAndShow } from "../session-options.ts";

export function taskCommand(words: string[], flags: SessionFlags & { plan?: string }): Promise<number> {
  const { plan: planFile } = flags;
  if (planFile !== undefined && words.length > 0) {
    throw new UserError("A task is a request or a plan, and both were given.", "Leave one out.");
  }
  return runAndShow(flags, (options) => task(planFile === undefined ? words.join(" ") : { planFile }, options));
}
