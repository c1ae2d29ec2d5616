import { render } from "../templates/render.ts";
import type { Ask } from "./ask.ts";
import type { Assignment } from "./subagent.ts";
import { frameWithoutTools } from "./tool-less/style.ts";

export type Framed = Pick<Assignment, "card" | "model" | "context" | "prompt" | "form">;

/** Adds how to answer: with tools, or in text where the model has none. */
export async function frame(ask: Ask): Promise<Framed> {
  const { card, model, form, file, context } = ask;
  if (!model.callsTools) return frameWithoutTools(ask);
  const fenced = !card.tools.includes("write") && form?.name !== "ruling" && file;
  // A plan ends its turn by itself.
  const handoff = form !== undefined && form.name !== "planner";
  const ending = render("prompts/ending", { fenced, handoff, edits: form?.name !== "ruling" });
  return { card, model, form, context, prompt: `${await ask.prompt()}${ending}` };
}
