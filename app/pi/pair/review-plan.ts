import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { ReviewPlan } from "../../../api/sessions.ts";
import { describeDraft } from "../../view/draft.ts";
import type { Display } from "./display.ts";

const [ACCEPT, EDIT, CANCEL] = ["Accept", "Edit", "Cancel"];

/** A dismissed dialog accepts nothing. */
export function reviewIn(
  { ui }: ExtensionContext,
  display: Display,
  inDialog: (open: () => Promise<string | undefined>) => Promise<string | undefined>,
): ReviewPlan {
  return async (draft, signal) => {
    display.print(...describeDraft(draft));
    const choices = [...(draft.plan ? [ACCEPT] : []), EDIT, CANCEL];
    const choice = await ui.select("The Planner's criteria", choices, { signal });
    if (choice === EDIT)
      return { edited: (await inDialog(() => ui.editor("Edit the plan", draft.text))) ?? draft.text };
    return choice === ACCEPT ? "accept" : "cancel";
  };
}
