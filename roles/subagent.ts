import { type AssistantMessage, isContextOverflow } from "@earendil-works/pi-ai";
import { convertToLlm, type ExtensionFactory } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../enforcer/errors.ts";
import type { Card } from "./card.ts";
import { diagnoseThrown, failureOf } from "./diagnosis.ts";
import { lookupsIn } from "./lookups.ts";
import { ModelFailure } from "./model-failure.ts";
import { isFlatRate, modelName, type RoleModel } from "./models.ts";
import { type HandoffForm, handoffCallSchema, type RawReply } from "./replies/reply.ts";
import { createSubagent } from "./subagent-session.ts";
import type { Access } from "./tools.ts";

export type RequestUsage = AssistantMessage["usage"];

/** pi keeps this much of a context free, by lowering the output limit. */
const CONTEXT_MARGIN = 4096;
const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
const CUT_OFF_NOTICE =
  "Your reply was cut off at the output limit. It was dropped, and none of its tool calls ran. Answer again, with less thinking and a shorter reply.";

export interface Assignment {
  root: string;
  card: Card;
  model: RoleModel;
  /** What many turns have in common. It opens the system prompt, so that a provider's cache serves it to every role. */
  context?: string;
  /** The same for all turns of a session. */
  cacheKey: string;
  prompt: string;
  /** Without it, the role has none of its card's tools. */
  access?: Access;
  /** With it, the role has the `handoff` tool. */
  form?: HandoffForm;
  signal: AbortSignal;
  limits: { requestsPerTurn: number; outputTokens: number; providerRetries?: number; silenceSeconds: number };
  /** Whether this reply ends the turn once its tool calls have run, which saves a request. */
  isFinal?(reply: RawReply): boolean;
  /** Called before each request. A throw ends the turn with that error. */
  beforeRequest?(): void;
  onRequest(usage: RequestUsage): void;
  onRetry?(cause: string): void;
}

function replyIn({ content }: AssistantMessage, form: HandoffForm | undefined): RawReply {
  const text = content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
  const calls = content.map((part) =>
    part.type === "toolCall" && part.name === "handoff" ? handoffCallSchema.safeParse(part.arguments).data : undefined,
  );
  return { text, call: calls.findLast((call) => call && form?.steps.includes(call.next)) };
}

/** What the role said last. A handoff call that has a later reply came with a failed call, and is out of date. */
function lastWord(replies: AssistantMessage[], { form, isFinal = () => false }: Assignment): RawReply {
  const said = replies
    .map((message) => ({
      reply: replyIn(message, form),
      calls: message.content.some(({ type }) => type === "toolCall"),
    }))
    .filter(({ reply, calls }) => calls || reply.text.trim() !== "")
    .map(({ reply }, index, all) => (index === all.length - 1 ? reply : { text: reply.text }));
  return said.findLast(isFinal) ?? said.findLast(({ text }) => text.trim() !== "") ?? { text: "" };
}

function lastRequestNotice({ limits, form }: Assignment): string {
  const limit = `the limit "requestsPerTurn" (${limits.requestsPerTurn})`;
  const action = form ? "Write your change and hand off" : "Write what you were asked for";
  return `Your next reply is the last of this turn: ${limit} allows no more. Read nothing else. ${action} now, in that one reply.`;
}

function cutOffFailure(message: AssistantMessage, { model, card, limits }: Assignment): ModelFailure {
  const name = `${message.provider}/${message.model}`;
  const { contextWindow, maxTokens } = model.runtime.getModel(message.provider, message.model) ?? model.model;
  const { output, totalTokens } = message.usage;
  const isFull = output < Math.min(maxTokens, limits.outputTokens) && totalTokens + CONTEXT_MARGIN >= contextWindow;
  if (isFull || isContextOverflow(message, contextWindow)) {
    return failureOf("full-context", name, "its reply was cut off twice");
  }
  const others = `lower roles.${card.role}.thinking in the settings, or resume with another model.`;
  const [limit, hint] =
    maxTokens < limits.outputTokens
      ? [`its own output limit of ${maxTokens} tokens`, `Raising limits.outputTokens cannot help: ${others}`]
      : [`the limit "outputTokens" (${limits.outputTokens})`, `Raise limits.outputTokens or ${others}`];
  return new ModelFailure("cut-off", `The reply of ${name} was cut off twice at ${limit}.`, hint);
}

/** Kept, a cut-off reply would be paid for again as input, and an API may refuse its unfinished thinking. */
const droppingCutOffs: ExtensionFactory = (pi) => {
  pi.on("message_end", ({ message }) =>
    message.role === "assistant" && message.stopReason === "length"
      ? { message: { ...message, content: [{ type: "text", text: "[cut off]" }] } }
      : undefined,
  );
};

/** Runs one turn of a card as a pi subagent, and returns what it said last. */
export async function runSubagent(assignment: Assignment): Promise<RawReply> {
  const { model, limits, form, isFinal = () => false } = assignment;
  const halt = new AbortController();
  const signal = AbortSignal.any([assignment.signal, halt.signal]);
  /** Whole replies. Only these count toward `requestsPerTurn`. */
  const replies: AssistantMessage[] = [];
  let failure: ModelFailure | undefined;
  let wasCutOff = false;
  let isOverLimit = false;
  let silence: NodeJS.Timeout | undefined;

  /** pi swallows what its hooks throw. */
  function orHalt(action: () => void): void {
    try {
      action();
    } catch (error) {
      halt.abort(error);
    }
  }

  const session = await createSubagent(
    assignment,
    {
      retries: limits.providerRetries,
      onRetry: (cause) => orHalt(() => assignment.onRetry?.(cause)),
      onGiveUp(cause) {
        failure = cause;
      },
    },
    // A model without tools has a small cap, and what it wrote up to there is for the gates to judge.
    model.callsTools ? [droppingCutOffs] : [],
  );
  const { agent } = session;
  const abort = (): void => void session.abort();
  const tell = (content: string): void => agent.steer({ role: "user", content, timestamp: Date.now() });

  function expectOutput(): void {
    clearTimeout(silence);
    const giveUp = (): void =>
      halt.abort(failureOf("unavailable", modelName(model), `it sent nothing for ${limits.silenceSeconds} s`));
    silence = setTimeout(giveUp, limits.silenceSeconds * 1000);
  }

  session.subscribe((event) =>
    orHalt(() => {
      // pi loses an abort that arrives before its run has started.
      if (signal.aborted && event.type === "turn_start") abort();
      else if (event.type === "turn_start") assignment.beforeRequest?.();
      if (event.type === "turn_start" || event.type === "message_update") expectOutput();
      if (event.type === "message_end" && event.message.role === "assistant") {
        clearTimeout(silence);
        const { stopReason, provider, usage } = event.message;
        if (stopReason === "aborted") return;
        assignment.onRequest(isFlatRate(model, provider) ? { ...usage, cost: NO_COST } : usage);
      }
    }),
  );

  const finishTurn = agent.finishTurn;
  agent.finishTurn = async (turn, turnSignal) => {
    await finishTurn?.(turn, turnSignal);
    const { message, toolResults } = turn;
    if (message.stopReason === "error" || message.stopReason === "aborted") return undefined;
    if (message.stopReason === "length" && model.callsTools) {
      if (wasCutOff) failure = cutOffFailure(message, assignment);
      else tell(CUT_OFF_NOTICE);
      wasCutOff = true;
      return failure && { action: "end" };
    }
    replies.push(message);
    const isComplete = isFinal(replyIn(message, form)) && !toolResults.some(({ isError }) => isError);
    if (isComplete || toolResults.length === 0) return { action: "end" };
    isOverLimit = replies.length >= limits.requestsPerTurn;
    if (replies.length === limits.requestsPerTurn - 1) tell(lastRequestNotice(assignment));
    return isOverLimit ? { action: "end" } : undefined;
  };

  const isOnlyRequest = limits.requestsPerTurn === 1 && session.getActiveToolNames().length > 0;
  const prompt = isOnlyRequest ? `${assignment.prompt}\n\n${lastRequestNotice(assignment)}` : assignment.prompt;
  signal.addEventListener("abort", abort);
  try {
    signal.throwIfAborted();
    await session.prompt(prompt, { expandPromptTemplates: false }).catch((error: unknown) => {
      failure = diagnoseThrown(model.model, messageOf(error));
    });
    signal.throwIfAborted();
    if (failure) throw failure;
    const reply = lastWord(replies, assignment);
    return isOverLimit ? { ...reply, lookups: lookupsIn(convertToLlm(session.messages)) } : reply;
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", abort);
    session.dispose();
  }
}
