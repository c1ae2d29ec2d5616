import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { STATE_ENTRY } from "../../../api/basics.ts";
import type { Plan } from "../../../api/prepare.ts";

const CHOICES = {
  clean: "Clean Workspace & Implement",
  implement: "Implement",
  pair: "Implement as a TDD pair",
  refine: "Keep Refining",
  cancel: "Cancel",
};
const STEPS_SHOWN = 6;

export type Choice = keyof typeof CHOICES;

/** A dismissed dialog, or an answer that was not offered, approves nothing. */
export async function askReview(ctx: ExtensionContext, { steps }: Plan): Promise<Choice> {
  const title = [
    `Review the plan: ${steps.length} ${steps.length === 1 ? "step" : "steps"}`,
    ...steps.slice(0, STEPS_SHOWN).map((step) => `  ${step.number}. ${step.title}`),
    ...(steps.length > STEPS_SHOWN ? ["  ..."] : []),
  ].join("\n");
  const answer = await ctx.ui.select(title, Object.values(CHOICES), { signal: ctx.signal });
  return (Object.keys(CHOICES) as Choice[]).find((choice) => CHOICES[choice] === answer) ?? "refine";
}

/** What the model wrote since preparing began or its last proposal was taken; each of those saves the state. */
export function textsToReview(branch: SessionEntry[]): string[] {
  const start = branch.findLastIndex((entry) => entry.type === "custom" && entry.customType === STATE_ENTRY);
  return branch.slice(start + 1).flatMap((entry) => {
    if (entry.type !== "message" || entry.message.role !== "assistant") return [];
    return entry.message.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
  });
}
