import { defineTool, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { HandoffForm } from "./reply.ts";

const text = (description: string): object => ({ type: "string", description });

const RESEARCH = text("A question for the Researcher. Leave it out if you have none.");
const REASON = text("For dispute or blocked: why, or your question for the user.");
const BLOCKED = "blocked: you cannot go on without the user.";

const FIELDS: Record<HandoffForm["name"], { next: string; others: Record<string, object> }> = {
  driver: {
    next: `continue: you added a test. done: nothing is left to test. dispute: a counterexample that you were given is wrong. ${BLOCKED}`,
    others: {
      test: text("The new test's name."),
      summary: text("The behaviour that it specifies."),
      reason: REASON,
      research: RESEARCH,
    },
  },
  navigator: {
    next: `continue: ready for the next test. refactor: you want a turn for tidying. dispute: the new test contradicts the task. done: the task is finished. ${BLOCKED}`,
    others: {
      summary: text("What you implemented."),
      approach: text("The technique, in a few words."),
      reason: REASON,
      research: RESEARCH,
    },
  },
  ruling: { next: "keep: your test is right. withdraw: it is wrong.", others: { reason: text("Why.") } },
};

/** It does nothing itself: the turn reads the call from the reply. */
export function handoffTool({ name, steps }: HandoffForm): ToolDefinition {
  const { next, others } = FIELDS[name];
  return defineTool({
    name: "handoff",
    label: "handoff",
    description: "End your turn. Call it last, in the same reply as your edit if you make one.",
    parameters: { type: "object", required: ["next"], properties: { next: { ...text(next), enum: steps }, ...others } },
    execute: async () => ({
      content: [{ type: "text", text: "Noted. If a call above failed, fix that and call handoff again." }],
      details: undefined,
    }),
  });
}
