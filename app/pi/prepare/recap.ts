import {
  convertToLlm,
  type ExtensionAPI,
  type ExtensionContext,
  serializeConversation,
} from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";
import { UserError } from "../../../api/basics.ts";
import { fitToPhase, writeRecap } from "../../../api/prepare.ts";

/** About half of the window, which leaves room for the answer. */
const CHARACTERS_PER_TOKEN_OF_WINDOW = 2;
const TIME_LIMIT_MS = 5 * 60_000;

/** The current model's recap of the conversation, or undefined if the user stops it with Esc. */
export async function recap(pi: ExtensionAPI, ctx: ExtensionContext, focus: string): Promise<string | undefined> {
  const { model } = ctx;
  if (!model) throw new UserError("No model is chosen.", "Choose one with /model.");
  const messages = convertToLlm(fitToPhase(ctx.sessionManager.buildSessionProjection().messages, { phase: "idle" }));
  const conversation = serializeConversation(messages);
  if (!conversation.trim()) throw new UserError("There is nothing to recap yet.", "Start a conversation first.");
  const filesRead = messages
    .flatMap((message) => (message.role === "assistant" ? message.content : []))
    .flatMap((part) => (part.type === "toolCall" && part.name === "read" ? [String(part.arguments.path)] : []));

  const stop = new AbortController();
  const ask = async (content: string): Promise<string> => {
    const signal = AbortSignal.any([AbortSignal.timeout(TIME_LIMIT_MS), stop.signal]);
    const context = { messages: [{ role: "user" as const, content, timestamp: Date.now() }] };
    const reply = await ctx.modelRegistry.streamSimple(model, context, { signal }).result();
    pi.appendUsage({ kind: "recap", provider: model.provider, model: model.id, usage: reply.usage });
    if (reply.stopReason !== "stop") {
      throw new UserError(
        `The model did not finish the recap: ${reply.errorMessage ?? reply.stopReason}.`,
        "/recap tries again.",
      );
    }
    return reply.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  };

  // pi gives no signal outside a model's turn, so the key is watched here.
  const unwatch = ctx.ui.onTerminalInput((keys) => {
    if (!matchesKey(keys, "escape")) return undefined;
    stop.abort();
    return { consume: true };
  });
  ctx.ui.setStatus("recap", "writing the recap");
  try {
    const room = model.contextWindow * CHARACTERS_PER_TOKEN_OF_WINDOW;
    return await writeRecap({ conversation, room, focus, filesRead: [...new Set(filesRead)] }, ask);
  } catch (error) {
    if (stop.signal.aborted) return undefined;
    throw error;
  } finally {
    unwatch();
    ctx.ui.setStatus("recap", undefined);
  }
}
