// Imports nothing: pi reads these at every start.
const text = (description: string): object => ({ type: "string", description });

const OPTION = {
  type: "object",
  required: ["value", "label"],
  properties: {
    value: text("What you get back when this is chosen"),
    label: text("What the user sees"),
    description: text("A line under the label"),
  },
};
const QUESTION = {
  type: "object",
  required: ["id", "prompt", "options"],
  properties: {
    id: text("A name for the answer, unique in this call"),
    label: text("A word or two for the question's tab; Q1, Q2, ... by default"),
    prompt: text("The question"),
    options: { type: "array", items: OPTION },
    allowOther: { type: "boolean", description: "Whether the user may type an answer; true by default" },
  },
};

export const PREPARE_TOOLS = {
  questionnaire: {
    description: "Ask the user one or more questions, each with options to choose from, and wait for the answers.",
    parameters: {
      type: "object",
      required: ["questions"],
      properties: { questions: { type: "array", items: QUESTION } },
    },
  },
  propose_completed_plan: {
    description: "Submit the plan that you have just written as text for the user's review. This ends your turn.",
    parameters: { type: "object", properties: {} },
  },
  plan_todo: {
    description: "Track the approved plan: list its steps, mark one complete, or cancel the plan.",
    parameters: {
      type: "object",
      required: ["action"],
      properties: {
        action: { type: "string", enum: ["list", "complete", "cancel"] },
        stepId: text('The step to complete, such as "step-1"'),
      },
    },
  },
};

export type PrepareTool = keyof typeof PREPARE_TOOLS;

export const PREPARING_TOOLS = ["read", "bash", "grep", "find", "ls", "questionnaire", "propose_completed_plan"];
export const STATE_ENTRY = "tdd-pair-prepare";
