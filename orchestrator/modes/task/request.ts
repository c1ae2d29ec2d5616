import { readFileSync, statSync } from "node:fs";
import { messageOf, UserError } from "../../../enforcer/errors.ts";
import { MAX_PLAN_CHARACTERS, type Plan, parsePlan } from "../../../roles/plan/plan.ts";
import { titleIn } from "../../../roles/plan/sections.ts";

/** The start of a text, as one line. */
export function headline(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  if (characters.length <= length) return characters.join("");
  const lastSpace = characters.lastIndexOf(" ", length - 1);
  return `${characters.slice(0, lastSpace > length / 2 ? lastSpace : length - 1).join("")}…`;
}

export function planFromRequest(request: string): Plan {
  if (!request.trim()) throw new UserError("The task is empty.", "Say what to build, or give a plan with --plan.");
  return parsePlan(request);
}

function readPlanFile(path: string): string {
  try {
    // A character takes up to four bytes.
    if (statSync(path).size > MAX_PLAN_CHARACTERS * 4) throw new Error(`it is over ${MAX_PLAN_CHARACTERS} characters`);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
    if (text.includes("\0")) throw new Error("it is not UTF-8 text");
    return text;
  } catch (error) {
    throw new UserError(`Cannot read the plan ${path}: ${messageOf(error)}.`, "Name a Markdown file, saved as UTF-8.");
  }
}

export function planFromFile(path: string): Plan {
  return parsePlan(readPlanFile(path));
}

export function titleOfPlan({ rawText }: Plan): string {
  return headline(titleIn(rawText), 72);
}
