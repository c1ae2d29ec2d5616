import {
  type CreateAgentSessionOptions,
  createAgentSessionFromServices,
  createAgentSessionServices,
  type ExtensionContext,
  getAgentDir,
  ModelRuntime,
  resolveCliModel,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { UserError } from "../enforcer/errors.ts";

type Model = NonNullable<ReturnType<ModelRuntime["getModel"]>>;

export interface RoleModel {
  model: Model;
  runtime: ModelRuntime;
  thinkingLevel?: CreateAgentSessionOptions["thinkingLevel"];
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

function unknownModel(name: string): UserError {
  return new UserError(`pi does not know the model "${name}".`, "Give one from `pi --list-models` as provider/id.");
}

/** pi's configuration outside pi: its models, keys and the user's provider extensions, but none of the project's. */
export async function configuredModels(root: string): Promise<{ named(name: string): RoleModel; usual?: RoleModel }> {
  const services = await createAgentSessionServices({
    cwd: root,
    settingsManager: SettingsManager.create(root, getAgentDir(), { projectTrusted: false }),
    resourceLoaderOptions: { noSkills: true, noPromptTemplates: true, noThemes: true, noContextFiles: true },
  });
  const runtime = services.modelRuntime;
  // An empty session applies pi's own rules for the default model and thinking level.
  const { session } = await createAgentSessionFromServices({ services, sessionManager: SessionManager.inMemory(root) });
  const { model: usualModel, thinkingLevel: usualLevel } = session;
  session.dispose();

  function named(name: string): RoleModel {
    const { model, thinkingLevel, warning } = resolveCliModel({ cliModel: name, modelRuntime: runtime });
    if (!model || warning) throw unknownModel(name);
    if (!runtime.hasConfiguredAuth(model.provider)) {
      throw new UserError(`pi has no key for ${model.provider}.`, "Run /login in pi, or set the provider's API key.");
    }
    return { model, runtime, thinkingLevel, callsTools: true };
  }
  if (!usualModel || !runtime.hasConfiguredAuth(usualModel.provider)) return { named };
  return { named, usual: { model: usualModel, runtime, thinkingLevel: usualLevel, callsTools: true } };
}

function emptyRuntime(): Promise<ModelRuntime> {
  return ModelRuntime.create({ modelsPath: null, refreshOnCreate: false });
}

/** The running pi's models. Requests go through its registry, so extension providers and `--api-key` work. */
export function hostModels(host: Pick<ExtensionContext, "model" | "modelRegistry" | "thinkingLevel">): Models {
  const { model: current, modelRegistry, thinkingLevel } = host;
  return async (name) => {
    const model = name ? modelRegistry.getAll().find((known) => `${known.provider}/${known.id}` === name) : current;
    if (!model)
      throw name ? unknownModel(name) : new UserError("pi has no model.", "Choose one with /login or /model.");
    const runtime = await emptyRuntime();
    runtime.registerProvider(model.provider, {
      api: model.api,
      baseUrl: model.baseUrl,
      apiKey: "delegated",
      models: [model],
      streamSimple: (_model, context, options) =>
        modelRegistry.streamSimple(model, context, { ...options, apiKey: undefined }),
    });
    return { model, runtime, thinkingLevel, callsTools: true };
  };
}

export async function servedModel(provider: string, served: ServedModel): Promise<RoleModel> {
  const runtime = await emptyRuntime();
  // Small models can repeat themselves without end, and every token costs CPU time.
  const maxTokens = served.callsTools ? 2048 : 700;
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
