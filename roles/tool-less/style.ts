// A model without tools is a small one on a CPU: it loses its way in a long prompt, and every token costs time.

import { render } from "../../templates/render.ts";
import { type Card, type CardOverride, loadCard, type Role } from "../card.ts";
import { heldTo, type RoleModel } from "../models.ts";

/** One narrow request, and the form of its reply as a llama.cpp grammar. The gates judge the reply like any other. */
export interface ShortAsk {
  prompt: string;
  grammar: string;
}

export interface AsksShortly {
  /** The role's next turn in short form, if that turn has one. */
  shortAsk?(role: Role): Promise<ShortAsk | undefined>;
}

/** The card, model and prompt with which to run a short ask. A prompt from the user's settings still wins. */
export function shortTurn(
  role: Role,
  override: CardOverride | undefined,
  model: RoleModel,
  { prompt, grammar }: ShortAsk,
): { card: Card; model: RoleModel; prompt: string } {
  const card = loadCard(role, { prompt: render(`prompts/short/${role}-card`, {}).trim(), ...override });
  return { card, model: heldTo(model, grammar), prompt };
}
