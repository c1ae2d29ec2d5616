import { createHash } from "node:crypto";
import {
  type AgentSession,
  createAgentSession,
  DefaultResourceLoader,
  type ExtensionFactory,
  getAgentDir,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import type { Model } from "./models.ts";
import { placeBreakpoints } from "./prompt-cache.ts";
import { handoffTool } from "./replies/handoff-tool.ts";
import { type RetryOptions, retrying } from "./retries.ts";
import type { Assignment } from "./subagent.ts";
import { toolsFor } from "./tools.ts";

/** pi fits a thinking budget inside a model's maximum, so lowering that caps thinking and answer together. */
function capped(model: Model, limit: number): Model {
  const maxTokens = Math.min(model.maxTokens, limit);
  const fixed = model.samplingParams?.max_tokens;
  if (typeof fixed !== "number") return { ...model, maxTokens };
  return { ...model, maxTokens, samplingParams: { ...model.samplingParams, max_tokens: Math.min(fixed, limit) } };
}

function prompting({ context, card }: Assignment): ExtensionFactory {
  return (pi) => {
    // Given this way, the prompt is sent without the sections that pi adds about the model and the folder.
    pi.on("before_agent_start", () => ({ systemPrompt: [context, card.prompt].filter(Boolean).join("\n\n") }));
    pi.on("before_provider_request", ({ payload }) => placeBreakpoints(payload, context));
  };
}

/** A fresh pi session with the card's prompt and tools. Of the user's set-up it has only what concerns providers. */
export async function createSubagent(
  assignment: Assignment,
  retry: RetryOptions,
  extensions: ExtensionFactory[],
): Promise<AgentSession> {
  const { root, card, model, access, form, limits, cacheKey } = assignment;
  const settingsManager = SettingsManager.inMemory({
    ...model.setup?.settings,
    compaction: { enabled: false },
    cacheWarming: "off",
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
    extensionFactories: [prompting(assignment), ...extensions, retrying(settingsManager, retry)],
    extensionsOverride: (own) => ({ ...own, extensions: [...own.extensions, ...(model.setup?.hooks ?? [])] }),
  });
  await resourceLoader.reload();
  const tools = access && toolsFor(root, access);
  const offered = [...card.tools.flatMap((name) => tools?.[name] ?? []), ...(form ? [handoffTool(form)] : [])];
  // pi sends this id as `prompt_cache_key` and in session-affinity headers. The hash is valid there for any key.
  const id = createHash("sha256").update(cacheKey).digest("hex").slice(0, 32);
  const { session } = await createAgentSession({
    cwd: root,
    model: model.model,
    modelRuntime: model.runtime,
    thinkingLevel: card.thinking ?? model.thinkingLevel,
    resourceLoader,
    settingsManager,
    sessionManager: SessionManager.inMemory(root, { id }),
    tools: offered.map(({ name }) => name),
    customTools: offered,
  });
  const { agent } = session;
  // A test run must see the writes that come before it in the same reply.
  agent.toolExecution = "sequential";
  // Here a virtual model has been routed to a real one.
  const stream = agent.streamFunction;
  agent.streamFunction = (routed, ...rest) => stream(capped(routed, limits.outputTokens), ...rest);
  return session;
}
