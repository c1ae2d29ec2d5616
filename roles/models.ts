import { type CreateAgentSessionOptions, ModelRuntime } from "@earendil-works/pi-coding-agent";
import { UserError } from "../enforcer/errors.ts";
import type { ProviderSetup } from "./users-pi.ts";

export type Model = NonNullable<ReturnType<ModelRuntime["getModel"]>>;

export interface RoleModel {
  model: Model;
  runtime: ModelRuntime;
  thinkingLevel?: CreateAgentSessionOptions["thinkingLevel"];
  setup?: ProviderSetup;
  /** False for a model that cannot call tools: it answers with its file in a code fence. */
  callsTools: boolean;
}

/** Finds a model by its `provider/id` name, or the session's own model when no name is given. */
export type Models = (name?: string) => Promise<RoleModel>;

/** An OpenAI-compatible server that this process started. */
export interface ServedModel {
  id: string;
  baseUrl: string;
  apiKey: string;
  contextWindow: number;
  callsTools: boolean;
}

export function modelName({ model }: RoleModel): string {
  return `${model.provider}/${model.id}`;
}

export function unknownModel(name: string): UserError {
  return new UserError(`pi does not know the model "${name}".`, "Give one from `pi --list-models` as provider/id.");
}

/** Whether a request to this provider is covered by a subscription, and so costs nothing more. */
export function isFlatRate({ runtime }: RoleModel, provider: string): boolean {
  // Anthropic bills other programs' use of a Claude plan by the token. Kimi's plan has a key in place of a login.
  return provider === "kimi-coding" || (provider !== "anthropic" && runtime.isUsingSubscription(provider));
}

export async function servedModel(provider: string, served: ServedModel): Promise<RoleModel> {
  const runtime = await ModelRuntime.create({ modelsPath: null, refreshOnCreate: false });
  // Small models can repeat themselves without end, and every token costs CPU time. One with tools may think first.
  const maxTokens = served.callsTools ? Math.floor(served.contextWindow / 2) : 700;
  runtime.registerProvider(provider, {
    api: "openai-completions",
    baseUrl: served.baseUrl,
    apiKey: served.apiKey,
    models: [
      {
        id: served.id,
        name: served.id,
        reasoning: false,
        input: ["text"],
        cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
        contextWindow: served.contextWindow,
        maxTokens,
        samplingParams: {
          temperature: 0.5,
          // pi holds back 4,096 tokens of the context, which would cut a small model's reply to one token.
          max_tokens: maxTokens,
          // Progress reports keep the connection alive while a CPU reads a long prompt.
          return_progress: true,
        },
        compat: { supportsDeveloperRole: false, supportsStore: false, maxTokensField: "max_tokens" },
      },
    ],
  });
  const model = runtime.getModel(provider, served.id);
  if (!model) throw unknownModel(served.id);
  return { model, runtime, callsTools: served.callsTools };
}
