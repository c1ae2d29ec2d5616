// pi hands over a provider's error as text, so its wording is all there is to tell one cause from another.

import {
  type AssistantMessage,
  fauxAssistantMessage,
  isContextOverflow,
  isRetryableAssistantError,
} from "@earendil-works/pi-ai";
import { ModelFailure, type ModelFault } from "./model-failure.ts";

export interface ProviderResponse {
  status: number;
  headers: Record<string, string>;
}

export interface Diagnosis {
  failure: ModelFailure;
  /** The provider's own words, on one line. */
  detail: string;
  /** Whether the same request may succeed shortly. */
  isTransient: boolean;
}

const STATUS = /^(?:[\w -]+ \()?([45]\d\d)\b|"code":\s*([45]\d\d)\b/;
const NO_CREDIT =
  /insufficient.(quota|balance|credits|funds)|credit balance|(more|all available|out of|no) credits|out of (budget|extra usage)|billing.(hard.limit|not.active)|available balance/i;
const USAGE_LIMIT =
  /usage.?limit|spend(ing)? limit|per.?day|daily (limit|quota)|reached (your monthly|today's)|allowance reached|"code":\s*"?1308\b/i;
const LOGIN =
  /OAuth (refresh|token|auth)|invalid_grant|(token|session|login)\b.{0,40}\b(expired|revoked)|ExpiredToken/i;
const REFUSED_KEY =
  /unauthori[sz]ed|authentication|(invalid|incorrect|no) (x-)?api.?key|api.?key.(not valid|invalid|expired)|UnrecognizedClient|AccessDenied|provider is not configured/i;
const UNKNOWN_MODEL =
  /model.not.found|(unknown|no such|invalid) model|not a valid model|model\b.{0,80}\b(not found|not exist|decommissioned|identifier is invalid)/i;
const RATE_LIMIT = /rate.?limit|too many requests|throttl|RESOURCE.?EXHAUSTED/i;
/** For servers whose wording pi does not know. */
const FULL_CONTEXT = /context.{0,20}(length|window|size)/i;
/** Gemini names its wait in the body, and its SDK hides the headers. */
const WAIT_IN_BODY = /retry in (\d+(?:\.\d+)?)s\b/i;

const ADVICE = {
  "no-credit": [
    "The account for MODEL has no credit left",
    "Add credit at the provider, or resume with another model.",
  ],
  "usage-limit": ["The usage limit for MODEL is reached", "Resume when it has been reset, or with another model."],
  login: ["The login for MODEL was refused", "Run /login in pi to sign in again."],
  "refused-key": ["The key for MODEL was refused", "Run /login in pi, or correct the provider's API key."],
  "unknown-model": [
    "The provider does not serve MODEL",
    "Check its name and address, or resume with another from `pi --list-models`.",
  ],
  "full-context": ["The context of MODEL is full", "Resume with a model that has a larger context."],
  "rate-limit": ["MODEL is rate-limited", "Resume later, or with another model."],
  unavailable: ["MODEL failed", "Resume when the provider is back, or with another model."],
  rejected: ["MODEL failed", "Waiting is unlikely to help: check the model's set-up in pi, or resume with another."],
} as const;
type Cause = keyof typeof ADVICE;

const KIND: Record<Cause, ModelFault> = {
  "no-credit": "no-credit",
  "usage-limit": "usage-limit",
  login: "refused-key",
  "refused-key": "refused-key",
  "unknown-model": "unknown-model",
  "full-context": "full-context",
  "rate-limit": "rate-limit",
  unavailable: "unavailable",
  rejected: "unavailable",
};

/** Spent credit comes as 400, 402, 403 or 429, so the wording is read before the status. */
function causeOf(message: AssistantMessage, report: string, status: number): Cause {
  if (status === 402 || NO_CREDIT.test(report)) return "no-credit";
  if (USAGE_LIMIT.test(report)) return "usage-limit";
  if (status === 429 || RATE_LIMIT.test(report)) return "rate-limit";
  if (isContextOverflow(message)) return "full-context";
  const isOutage = status === 408 || status >= 500 || (status === 0 && isRetryableAssistantError(message));
  // A login that could not be renewed for want of a network is still good.
  if (isOutage) return "unavailable";
  if (LOGIN.test(report)) return "login";
  if (status === 401 || status === 403 || REFUSED_KEY.test(report)) return "refused-key";
  if (status === 404 || UNKNOWN_MODEL.test(report)) return "unknown-model";
  if (FULL_CONTEXT.test(report)) return "full-context";
  return isRetryableAssistantError(message) ? "unavailable" : "rejected";
}

function retryTime(report: string, headers: ProviderResponse["headers"]): number | undefined {
  const now = Date.now();
  const times = [
    now + Number(headers["retry-after-ms"] || undefined),
    now + Number(headers["retry-after"] || undefined) * 1000,
    Date.parse(headers["retry-after"] ?? ""),
    now + Number(WAIT_IN_BODY.exec(report)?.[1]) * 1000,
  ];
  return times.find((time) => !Number.isNaN(new Date(time).getTime()));
}

function describeTime(time: number): string {
  const seconds = Math.ceil((time - Date.now()) / 1000);
  const wait = seconds < 120 ? `${seconds} s` : `${Math.ceil(seconds / 60)} min`;
  return `${new Date(time).toLocaleString("sv-SE")} (in ${wait})`;
}

export function failureOf(cause: Cause, model: string, detail: string, retryAt?: number): ModelFailure {
  const [what, advice] = ADVICE[cause];
  const isAhead = retryAt !== undefined && retryAt > Date.now();
  const hint = isAhead
    ? `The provider asks to wait until ${describeTime(retryAt)}. Resume then, or with another model.`
    : advice;
  return new ModelFailure(KIND[cause], `${what.replace("MODEL", () => model)} (${detail}).`, hint, retryAt);
}

/** Why a request failed. `response` is its HTTP response, if there was one. */
export function diagnose(message: AssistantMessage, response?: ProviderResponse): Diagnosis {
  const report = message.errorMessage ?? "no cause given";
  const [, leading, inBody] = STATUS.exec(report) ?? [];
  const status = response && response.status >= 400 ? response.status : Number(leading ?? inBody ?? 0);
  const cause = causeOf(message, report, status);
  const isTransient = cause === "rate-limit" || cause === "unavailable";
  // Gemini names a wait of seconds for a daily limit too.
  const retryAt =
    isTransient || cause === "usage-limit" ? retryTime(isTransient ? report : "", response?.headers ?? {}) : undefined;
  const detail = report.replace(/\s+/g, " ").slice(0, 300);
  return { failure: failureOf(cause, `${message.provider}/${message.model}`, detail, retryAt), detail, isTransient };
}

/** For an error that pi throws before it has made a request, as it does for a missing key. */
export function diagnoseThrown({ provider, id }: { provider: string; id: string }, errorMessage: string): ModelFailure {
  return diagnose({ ...fauxAssistantMessage("", { stopReason: "error", errorMessage }), provider, model: id }).failure;
}
