import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { ReviewPlan } from "../../../api/sessions.ts";
import { describeDraft } from "../../view/draft.ts";
import type { Display } from "./display.ts";

const [ACCEPT, EDIT, CANCEL] = ["Accept", "Edit", "Cancel"];

/** A dismissed dialog accepts nothing. */
export function reviewIn({ ui }: ExtensionContext, display: Display): ReviewPlan {
  return async (draft, signal) => {
    display.print(...describeDraft(draft));
    const choice = await ui.select("The Planner's criteria", [...(draft.plan ? [ACCEPT] : []), EDIT, CANCEL], {
      signal,
    });
    if (choice === EDIT) return { edited: (await ui.editor("Edit the plan", draft.text)) ?? draft.text };
    return choice === ACCEPT ? "accept" : "cancel";
  };
}
