import { defineTool, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { HandoffForm } from "./reply.ts";

const text = (description: string): object => ({ type: "string", description });

/** The Driver and the Navigator have the same tools, since a provider's cache starts with their definitions. */
const PAIR = {
  next: "continue: the usual. refactor: the Navigator wants a turn to tidy. dispute: a test or finding contradicts the task. blocked: only the user can help. done: nothing to add.",
  others: {
    reason: text("For dispute or blocked."),
    summary: text("What you did, in a line."),
    test: text("The Driver's new test."),
    approach: text("The Navigator's technique."),
    research: text("Only if needed: a question for a Researcher."),
  },
};

const FIELDS: Record<HandoffForm["name"], { next: string; others: Record<string, object> }> = {
  driver: PAIR,
  navigator: PAIR,
  ruling: { next: "keep: your test is right. withdraw: it is wrong.", others: { reason: text("Why.") } },
  planner: {
    next: "blocked: only the user can help. continue or done: the plan is this reply's text.",
    others: { reason: text("For blocked: your question.") },
  },
};

/** It does nothing itself: the turn reads the call from the reply. */
export function handoffTool({ name, steps }: HandoffForm): ToolDefinition {
  const { next, others } = FIELDS[name];
  return defineTool({
    name: "handoff",
    label: "handoff",
    description: "End your turn.",
    parameters: { type: "object", required: ["next"], properties: { next: { ...text(next), enum: steps }, ...others } },
    execute: async () => ({
      content: [{ type: "text", text: "Noted. If a call above failed, fix that and call handoff again." }],
      details: undefined,
    }),
  });
}
