// pi's session does the waiting and the retrying, but knows nothing of Retry-After. This tells it whether and how long.

import { isRetryableAssistantError } from "@earendil-works/pi-ai";
import type { ExtensionFactory, SettingsManager } from "@earendil-works/pi-coding-agent";
import { diagnose, type ProviderResponse } from "./diagnosis.ts";
import type { ModelFailure } from "./model-failure.ts";

/** Timers overflow past this. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RetryOptions {
  /** In place of the number in pi's settings. */
  retries?: number;
  onRetry?(cause: string): void;
  onGiveUp(failure: ModelFailure): void;
}

/** `settings` are the subagent's own, which pi reads again after each failure. */
export function retrying(settings: SettingsManager, { retries, onRetry, onGiveUp }: RetryOptions): ExtensionFactory {
  const { enabled, maxRetries, baseDelayMs, maxAgentDelayMs } = settings.getRetrySettings();
  const provider = settings.getProviderRetrySettings();
  const allowed = retries ?? Math.max(enabled ? maxRetries : 0, provider.maxRetries ?? 0);
  const longestWaitMs = provider.maxRetryDelayMs || LONGEST_TIMER_MS;
  let failures = 0;
  let response: ProviderResponse | undefined;

  return (pi) => {
    pi.on("turn_start", () => {
      response = undefined;
      // A wait inside a request could not be shown, and would count as silence.
      settings.applyOverrides({ retry: { enabled: false, provider: { maxRetries: 0 } } });
    });
    pi.on("after_provider_response", (event) => {
      response = event;
    });
    pi.on("message_end", ({ message }) => {
      if (message.role !== "assistant") return undefined;
      failures = message.stopReason === "error" ? failures + 1 : 0;
      if (failures === 0) return undefined;

      const { failure, detail, isTransient } = diagnose(message, response);
      const askedMs = failure.retryAt === undefined ? 0 : failure.retryAt - Date.now();
      if (!isTransient || failures > allowed || askedMs > longestWaitMs) return void onGiveUp(failure);

      const waitMs = askedMs > 0 ? askedMs : Math.min(baseDelayMs * 2 ** (failures - 1), maxAgentDelayMs);
      settings.applyOverrides({
        retry: { enabled: true, maxRetries: allowed, baseDelayMs: waitMs, maxAgentDelayMs: waitMs },
      });
      onRetry?.(`${detail} (waiting ${Math.ceil(waitMs / 1000)} s)`);
      // pi goes by the wording, and gives up on a rate limit that mentions billing, as Gemini's and Groq's do.
      const errorMessage = failure.kind === "rate-limit" ? "rate limit" : "server error";
      return isRetryableAssistantError(message) ? undefined : { message: { ...message, errorMessage } };
    });
  };
}
