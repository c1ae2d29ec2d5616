import { UserError } from "../../enforcer/errors.ts";
import { configuredModels, type Models, servedModel } from "../../roles/models.ts";
import type { ModelFlags } from "./flags.ts";
import type { Terminal } from "./terminal.ts";

export interface OpenModels {
  models: Models;
  close(): Promise<void>;
}

interface Request {
  root: string;
  flags: ModelFlags;
  /** The model that the settings name. */
  preferred?: string;
  terminal: Terminal;
  signal: AbortSignal;
}

/** The session's model: the one that is named, a local one when asked for, or else pi's own. */
export async function openModels({ root, flags, preferred, terminal, signal }: Request): Promise<OpenModels> {
  const { named, usual } = await configuredModels(root);
  const name = flags.model ?? preferred;
  const local = flags.local || flags.localModel !== undefined;
  const configured = local ? undefined : name ? named(name) : usual;
  if (configured) return { models: async (own) => (own ? named(own) : configured), close: async () => {} };
  if (!local && !flags.localFallback) {
    throw new UserError(
      "No model is configured. Run pi and use /login, or set a provider's API key, such as ANTHROPIC_API_KEY.",
      "\nWith no account, add --local to run a small open model on this machine.",
    );
  }
  const { startLocalModel } = await import("../../roles/local-model/index.ts");
  const server = await startLocalModel({
    model: flags.localModel,
    signal,
    onProgress: (text) => terminal.progress(text),
  });
  const served = await servedModel("local", server);
  return { models: async (own) => (own ? named(own) : served), close: () => server.stop() };
}
