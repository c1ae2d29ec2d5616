import { once } from "node:events";
import { editText } from "../../api/editor.ts";
import type { ReviewPlan } from "../../api/sessions.ts";
import { describeDraft } from "../view/draft.ts";
import { line } from "../view/line.ts";
import type { Terminal } from "./terminal.ts";

/** The editor must be the only reader of the keys. */
async function edit(terminal: Terminal, text: string): Promise<{ edited: string }> {
  process.stdin.setRawMode(false).pause();
  const { edited, fault } = await editText(text).finally(() => process.stdin.setRawMode(true).resume());
  if (fault) terminal.print(line("warning", fault));
  return { edited };
}

/** The terminal is raw during a session, so one key answers. */
export function reviewOn(terminal: Terminal): ReviewPlan {
  return async (draft, signal) => {
    terminal.setStatus("");
    const question = draft.plan ? "Build this? [y]es, [e]dit, [n]o" : "[e]dit again, or [n] to stop for now";
    terminal.print(line("plain", ""), ...describeDraft(draft), line("prompt", question));
    for (;;) {
      const key = String(await once(process.stdin, "data", { signal }))
        .trim()
        .toLowerCase();
      if (key === "e") return edit(terminal, draft.text);
      if (key === "n") return "cancel";
      if (key === "y" && draft.plan) return "accept";
    }
  };
}
