// Where pi would quietly take another model, which may be a paid one, these throw.

import { resolveCliModel } from "@earendil-works/pi-coding-agent";
import { messageOf, UserError } from "../enforcer/errors.ts";
import { type RoleModel, unknownModel } from "./models.ts";
import { LLAMA, type UsersPi } from "./users-pi.ts";

const LISTING_TIMEOUT_MS = 15_000;

/** pi knows a llama.cpp server's models only from the last time that it asked. */
async function askLlama({ runtime }: UsersPi, provider: string | undefined, id: string | undefined): Promise<void> {
  if (provider !== LLAMA || (id && runtime.getModel(provider, id))) return;
  await runtime.refresh({ providers: [LLAMA], allowNetwork: true, signal: AbortSignal.timeout(LISTING_TIMEOUT_MS) });
}

function noKey(provider: string): UserError {
  return new UserError(`pi has no key for ${provider}.`, "Run /login in pi, or set the provider's API key.");
}

/** The model for `provider/id`, or for any other pattern that pi's `--model` takes. A suffix sets the thinking level. */
export async function namedModel(pi: UsersPi, name: string): Promise<RoleModel> {
  const { runtime, setup } = pi;
  const [prefix = "", ...id] = name.split("/");
  const provider = id.length > 0 ? runtime.getProvider(prefix.toLowerCase())?.id : undefined;
  await askLlama(pi, provider, id.join("/"));
  const { model, thinkingLevel, warning } = resolveCliModel({
    cliModel: name,
    modelRuntime: runtime,
  });
  if (!model || warning) throw unknownModel(name);
  if (!runtime.hasConfiguredAuth(model.provider)) throw noKey(model.provider);
  return { model, runtime, thinkingLevel, setup, callsTools: true };
}

/** The model that pi is using, or would start with if its settings named none. */
export function usualModel({ runtime, setup, usual: { model, thinkingLevel } }: UsersPi): RoleModel | undefined {
  if (!model || !runtime.hasConfiguredAuth(model.provider)) return undefined;
  return { model, runtime, thinkingLevel, setup, callsTools: true };
}

/** Outside pi: the default of pi's settings, or why it cannot be used. */
export async function defaultModel(pi: UsersPi): Promise<RoleModel | UserError | undefined> {
  const { runtime, setup, services } = pi;
  const [unread] = services.settingsManager.drainErrors();
  if (unread) {
    const cause = `Cannot read the default model from pi's settings.json (${messageOf(unread.error)}).`;
    return new UserError(cause, "Correct the file, or name a model with --model.");
  }
  const { defaultProvider: provider, defaultModel: id } = services.settingsManager.getSettings();
  await askLlama(pi, provider, id);
  const usual = usualModel(pi);
  const candidates = [...(usual ? [usual.model] : []), ...runtime.getAvailableSnapshot()];
  const model = candidates.find((one) => one.provider === (provider || one.provider) && one.id === (id || one.id));
  if (model) return { model, runtime, setup, callsTools: true };
  if (!provider && !id) return undefined;

  const hasNoKey = provider && runtime.getProvider(provider) && !runtime.hasConfiguredAuth(provider);
  const causes = [
    hasNoKey ? `pi has no key or login for ${provider}` : "pi does not list it",
    ...(provider === LLAMA && !hasNoKey ? ["llama.cpp may not be running, or may not have it loaded"] : []),
    ...services.resourceLoader.getExtensions().errors.map(({ path }) => `the extension ${path} failed to load`),
    ...services.diagnostics.map(({ message }) => message),
  ];
  return new UserError(
    `pi's default model ${[provider, id].filter(Boolean).join("/")} is not available: ${causes.join("; ")}.`,
    "Set it up with /login in pi, choose another default with /model, or name one with --model.",
  );
}
