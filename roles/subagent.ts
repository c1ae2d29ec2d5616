import {
  type AgentSession,
  createAgentSession,
  DefaultResourceLoader,
  getAgentDir,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { messageOf } from "../enforcer/errors.ts";
import type { Card } from "./card.ts";
import { ModelFailure } from "./model-failure.ts";
import { modelName, type RoleModel } from "./models.ts";
import { handoffTool } from "./replies/handoff-tool.ts";
import { type HandoffForm, handoffCallSchema, type RawReply } from "./replies/reply.ts";
import { type Access, toolsFor } from "./tools.ts";

type ModelMessage = Extract<AgentSession["messages"][number], { role: "assistant" }>;
export type RequestUsage = ModelMessage["usage"];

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
  limits: { requestsPerTurn: number; providerRetries: number; silenceSeconds: number };
  /** Whether this reply ends the turn once its tool calls have run, which saves a request. */
  isFinal?(reply: RawReply): boolean;
  /** Called before each request. A throw ends the turn with that error. */
  beforeRequest?(): void;
  onRequest(usage: RequestUsage): void;
  onRetry?(cause: string): void;
}

function replyIn({ content }: ModelMessage, form: HandoffForm | undefined): RawReply {
  const text = content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
  const calls = content.map((part) =>
    part.type === "toolCall" && part.name === "handoff" ? handoffCallSchema.safeParse(part.arguments).data : undefined,
  );
  return { text, call: calls.findLast((call) => call && form?.steps.includes(call.next)) };
}

/** A fresh pi session that holds the card's prompt and tools, and nothing of the user's or the project's set-up. */
async function createSubagent({ root, card, context, model, access, form, limits }: Assignment): Promise<AgentSession> {
  const settingsManager = SettingsManager.inMemory({
    compaction: { enabled: false },
    cacheWarming: "off",
    retry: { maxRetries: limits.providerRetries },
  });
  const resourceLoader = new DefaultResourceLoader({
    cwd: root,
    agentDir: getAgentDir(),
    settingsManager,
    noExtensions: true,
    noSkills: true,
    noPromptTemplates: true,
    noThemes: true,
    noContextFiles: true,
    systemPromptOverride: () => [context, card.prompt].filter(Boolean).join("\n\n"),
    appendSystemPromptOverride: () => [],
  });
  await resourceLoader.reload();
  const tools = access && toolsFor(root, access);
  const offered = [...card.tools.flatMap((name) => tools?.[name] ?? []), ...(form ? [handoffTool(form)] : [])];
  const { session } = await createAgentSession({
    cwd: root,
    model: model.model,
    modelRuntime: model.runtime,
    thinkingLevel: model.thinkingLevel,
    resourceLoader,
    settingsManager,
    sessionManager: SessionManager.inMemory(root),
    tools: offered.map(({ name }) => name),
    customTools: offered,
  });
  // A test run must see the writes that come before it in the same reply.
  session.agent.toolExecution = "sequential";
  return session;
}

/** Runs one turn of a card as a pi subagent, and returns what it said last. */
export async function runSubagent(assignment: Assignment): Promise<RawReply> {
  const { limits, form, isFinal = () => false } = assignment;
  const name = modelName(assignment.model);
  const session = await createSubagent(assignment);
  const halt = new AbortController();
  const signal = AbortSignal.any([assignment.signal, halt.signal]);
  const abort = (): void => void session.abort();
  const replies: ModelMessage[] = [];
  let silence: NodeJS.Timeout | undefined;

  function expectOutput(): void {
    clearTimeout(silence);
    const cause = `it sent nothing for ${limits.silenceSeconds} s`;
    silence = setTimeout(() => halt.abort(new ModelFailure(name, cause)), limits.silenceSeconds * 1000);
  }

  session.subscribe((event) => {
    try {
      // pi loses an abort that arrives before its run has started.
      if (signal.aborted && event.type === "turn_start") abort();
      else if (event.type === "turn_start") assignment.beforeRequest?.();
      if (event.type === "turn_start" || event.type === "message_update") expectOutput();
      if (event.type === "auto_retry_start") assignment.onRetry?.(event.errorMessage);
      if (event.type === "message_end" && event.message.role === "assistant") {
        clearTimeout(silence);
        replies.push(event.message);
        if (event.message.stopReason !== "aborted") assignment.onRequest(event.message.usage);
      }
    } catch (error) {
      halt.abort(error);
    }
  });

  const finishTurn = session.agent.finishTurn;
  session.agent.finishTurn = async (turn, turnSignal) => {
    const decision = await finishTurn?.(turn, turnSignal);
    const complete = isFinal(replyIn(turn.message, form)) && !turn.toolResults.some((result) => result.isError);
    return complete || replies.length >= limits.requestsPerTurn ? { action: "end" } : (decision ?? undefined);
  };

  signal.addEventListener("abort", abort);
  try {
    signal.throwIfAborted();
    await session.prompt(assignment.prompt, { expandPromptTemplates: false }).catch((error: unknown) => {
      halt.abort(new ModelFailure(name, messageOf(error)));
    });
    signal.throwIfAborted();
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", abort);
    session.dispose();
  }
  const last = replies.at(-1);
  if (last?.stopReason === "error") throw new ModelFailure(name, last.errorMessage ?? "no cause given");
  const said = replies.filter((reply) => reply.stopReason !== "error").map((reply) => replyIn(reply, form));
  return said.findLast(isFinal) ?? said.findLast(({ text }) => text.trim() !== "") ?? { text: "" };
}
