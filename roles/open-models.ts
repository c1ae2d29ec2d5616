import { UserError } from "../enforcer/errors.ts";
import { lazily } from "../enforcer/lazy.ts";
import { defaultModel, namedModel, usualModel } from "./find-model.ts";
import type { DownloadContext } from "./local-model/download-context.ts";
import { type Models, type RoleModel, servedModel } from "./models.ts";
import { type Host, openUsersPi, type UsersPi } from "./users-pi.ts";

export interface OpenModels {
  models: Models;
  close(): Promise<void>;
}

export interface ModelChoice extends DownloadContext {
  host?: Host;
  /** As `provider/id`. */
  name?: string;
  /** True for the default local model, or else a .gguf path or a Hugging Face name. */
  local?: boolean | string;
  /** A local model only when pi has none. */
  localFallback?: boolean;
  /** Advice on what can be done instead, if there is no model. */
  otherwise?: string;
}

/** The session's model: the one that is named, a local one when asked for, or else pi's own. */
async function sessionModel(
  pi: UsersPi,
  { host, name, local = false, localFallback, otherwise, ...context }: ModelChoice,
): Promise<{ model: RoleModel; stop?(): Promise<void> }> {
  if (local === false) {
    const found = name ? await namedModel(pi, name) : host ? usualModel(pi) : await defaultModel(pi);
    if (found && !(found instanceof UserError)) return { model: found };
    if (host) throw noModel("pi has no model.", "Choose one with /login or /model.", otherwise);
    if (!localFallback) throw found ?? noModel(...NOT_CONFIGURED, otherwise);
    if (found) context.onProgress(`${found.message} A local model is used in its place.`);
  }
  const { startLocalModel } = await lazily(() => import("./local-model/index.ts"));
  const server = await startLocalModel({ model: typeof local === "string" ? local : undefined, ...context });
  return { model: { ...(await servedModel("local", server)), setup: pi.setup }, stop: () => server.stop() };
}

const NOT_CONFIGURED = [
  "No model is configured. Run pi and use /login, or set a provider's API key, such as ANTHROPIC_API_KEY.",
  "\nWith no account, add --local to run a small open model on this machine.",
] as const;

function noModel(cause: string, advice: string, otherwise: string | undefined): UserError {
  return new UserError(cause, otherwise ? `${advice}\n${otherwise}` : advice);
}

export async function openModels(root: string, choice: ModelChoice): Promise<OpenModels> {
  const pi = await openUsersPi(root, choice.host);
  try {
    const { model, stop } = await sessionModel(pi, choice);
    return {
      models: async (own) => (own ? namedModel(pi, own) : model),
      async close() {
        await stop?.();
        await pi.close();
      },
    };
  } catch (error) {
    await pi.close();
    throw error;
  }
}
