import type { Ask } from "../../roles/ask.ts";
import type { Role } from "../../roles/card.ts";
import { fence } from "../../templates/fence.ts";
import { render } from "../../templates/render.ts";
import type { Briefing } from "./briefing.ts";
import { messageFor, type State } from "./state.ts";

/** The others have a turn or two, and a provider charges extra for what it caches. */
const HAVE_MANY_TURNS: Role[] = ["driver", "navigator", "coach"];

export function promptFor(
  state: State,
  briefing: Briefing,
  role: Role,
  instruction: string,
): Pick<Ask, "context" | "fromUser" | "prompt"> {
  const isShared = HAVE_MANY_TURNS.includes(role);
  // In the wrap-up, a role is asked for one fix, and the cycles are behind it.
  const inCycle = (role === "driver" || role === "navigator") && state.stage !== "wrap-up";
  const undone = state.undone[role];
  // A question may tell of the solution or its tests, which the Verifier must not see.
  const answers = role === "verifier" ? [] : state.answers.map(({ question = false, text }) => ({ question, text }));
  const fromUser = answers.length > 0 ? render("prompts/answers", { answers }).trimEnd() : undefined;
  return {
    fromUser,
    context: isShared ? `${briefing.task}\n\n# Your role` : undefined,
    prompt: async () =>
      render("prompts/turn", {
        brief: [!isShared && briefing.task, await briefing.brief(role)].filter(Boolean).join("\n\n"),
        fromUser: fromUser ?? false,
        handoff: inCycle && state.handoff,
        findings: inCycle && state.findings,
        message: inCycle && messageFor(state, role),
        lookups: state.lookups[role]?.map(({ call, output }) => ({ call, output: fence(output) })) ?? false,
        undone: inCycle && undone !== undefined && fence(undone, "diff"),
        rejection: state.rejections[role]?.at(-1) ?? false,
        instruction,
      }),
  };
}
