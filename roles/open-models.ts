import { UserError } from "../enforcer/errors.ts";
import { lazily } from "../enforcer/lazy.ts";
import type { DownloadContext } from "./local-model/download-context.ts";
import { configuredModels, type Models, servedModel } from "./models.ts";

export interface OpenModels {
  models: Models;
  close(): Promise<void>;
}

export interface ModelChoice extends DownloadContext {
  /** As `provider/id`. */
  name?: string;
  /** True for the default local model, or else a .gguf path or a Hugging Face name. */
  local?: boolean | string;
  /** A local model only when pi has none. */
  localFallback?: boolean;
}

/** The session's model: the one that is named, a local one when asked for, or else pi's own. */
export async function openModels(
  root: string,
  { name, local = false, localFallback, ...context }: ModelChoice,
): Promise<OpenModels> {
  const { named, usual } = await configuredModels(root);
  const configured = local !== false ? undefined : name ? named(name) : usual;
  if (configured) return { models: async (own) => (own ? named(own) : configured), close: async () => {} };
  if (local === false && !localFallback) {
    throw new UserError(
      "No model is configured. Run pi and use /login, or set a provider's API key, such as ANTHROPIC_API_KEY.",
      "\nWith no account, add --local to run a small open model on this machine.",
    );
  }
  const { startLocalModel } = await lazily(() => import("./local-model/index.ts"));
  const server = await startLocalModel({ model: typeof local === "string" ? local : undefined, ...context });
  const served = await servedModel("local", server);
  return { models: async (own) => (own ? named(own) : served), close: () => server.stop() };
}
