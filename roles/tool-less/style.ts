// A model without tools is a small one on a CPU: it loses its way in a long prompt, and every token costs time.

import { render } from "../../templates/render.ts";
import type { Ask } from "../ask.ts";
import { type Card, loadCard } from "../card.ts";
import type { RoleModel } from "../models.ts";
import { screenerForm } from "./grammars.ts";
import { shortAsk } from "./short-asks.ts";

function heldTo(grammar: string, model: RoleModel): RoleModel {
  return { ...model, model: { ...model.model, samplingParams: { ...model.model.samplingParams, grammar } } };
}

/** A short ask where the turn has one, else the full prompt. A card's prompt from the user's settings still wins. */
export async function frameWithoutTools(
  turn: Ask,
): Promise<{ card: Card; model: RoleModel; context?: string; prompt: string }> {
  const { card, override, model, form, file, context } = turn;
  if (card.role === "screener") return { card, model: heldTo(screenerForm(), model), prompt: await turn.prompt() };
  const outline = await turn.outline?.();
  const short = outline && shortAsk(card.role, outline);
  if (!short) {
    const values = { file: form?.name !== "ruling" && file, driver: false, navigator: false, ruling: false };
    const ending = render("prompts/short/ending", { ...values, ...(form && { [form.name]: true }) });
    return { card: { ...card, tools: [] }, model, context, prompt: `${await turn.prompt()}${ending}` };
  }
  const prompt = render(`prompts/short/${card.role}-card`, {}).trim();
  return {
    card: loadCard(card.role, { prompt, ...override, tools: [] }),
    model: heldTo(short.grammar, model),
    prompt: [turn.fromUser, short.prompt].filter(Boolean).join("\n\n"),
  };
}

const BEYOND = {
  repository: "A task needs a model that calls tools, and this one does not.",
  // Its replies are cut off long before a post-mortem ends, after minutes of CPU time.
  "post-mortem": "a local model without tools is not asked for one. Set roles.reviewer.model to another.",
  // It repeats its fault when told of it, and an attempt takes it a minute or more.
  "second-oracle": "A model without tools gets one attempt at an oracle.",
  // It thinks of no input beyond those that it is told to test.
  "further-tests": "A model without tools writes only the tests that the criteria need.",
};

/** Why this work is not asked of the model, if it is not. */
export function whyUnfit({ callsTools }: RoleModel, work: keyof typeof BEYOND): string | undefined {
  return callsTools ? undefined : BEYOND[work];
}
