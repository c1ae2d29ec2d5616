import { messageOf, UserError } from "../../enforcer/errors.ts";
import { loadCard } from "../../roles/card.ts";
import { ModelFailure } from "../../roles/model-failure.ts";
import { modelName, type RoleModel } from "../../roles/models.ts";
import { openModels } from "../../roles/open-models.ts";
import { runSubagent } from "../../roles/subagent.ts";
import type { Settings } from "../engine/settings.ts";
import { fault, ok, type Result } from "./result.ts";

const MOST_SECONDS = 60;
const LIMITS = { requestsPerTurn: 1, outputTokens: 2048, providerRetries: 0 };

/** Only a request shows that a key works. It goes the way of a role's, through the user's provider hooks. */
async function ask(root: string, model: RoleModel, { limits }: Settings, signal: AbortSignal): Promise<Result> {
  let tokens = 0;
  await runSubagent({
    root,
    card: { ...loadCard("researcher"), prompt: "This is a connection test.", tools: [], thinking: "off" },
    model,
    cacheKey: "doctor",
    prompt: "Reply with the word ready.",
    signal,
    limits: { ...LIMITS, silenceSeconds: Math.min(limits.silenceSeconds, MOST_SECONDS) },
    onRequest({ totalTokens }) {
      tokens += totalTokens;
    },
  });
  return ok(`${modelName(model)} answered, for ${tokens} tokens.`);
}

/** A provider's failure is worded for a session, which can be resumed. */
function faultOf(error: unknown): Result {
  if (!(error instanceof ModelFailure) || error.kind === "refused-key") return fault(messageOf(error));
  const cause = error.message.slice(0, -error.hint.length);
  return fault(`${cause}Check the account and the model's set-up in pi, or name another with --model.`);
}

/** The session's model and those that the settings give to roles. No local model is fetched or started. */
export async function checkModels(
  root: string,
  settings: Settings,
  name: string | undefined,
  signal: AbortSignal,
): Promise<Result[]> {
  const { models, close } = await openModels(root, { name, signal, onProgress: () => {} });
  const results: Result[] = [];
  const asked = new Set<string>();
  try {
    for (const own of new Set([undefined, ...Object.values(settings.roles).map((role) => role.model)])) {
      try {
        const model = await models(own);
        if (asked.has(modelName(model))) continue;
        asked.add(modelName(model));
        results.push(await ask(root, model, settings, signal));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        results.push(faultOf(error));
      }
    }
    return results;
  } finally {
    await close();
  }
}
