import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { describe, expect, it } from "vitest";
import { diagnose } from "../../roles/diagnosis.ts";
import { DONE, subagent } from "../support/subagent.ts";

const GEMINI_QUOTA = "You exceeded your current quota, please check your plan and billing details.";

it.each([
  ["OAuth refresh failed for anthropic: 400 invalid_grant", "refused-key", "sign in again"],
  ['401 {"type":"authentication_error","message":"OAuth token has expired."}', "refused-key", "sign in again"],
  ["OAuth refresh failed for anthropic: fetch failed", "unavailable", "provider is back"],
  ['{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}', "refused-key", "API key"],
  ["400 Your credit balance is too low to access the Anthropic API.", "no-credit", "Add credit"],
  ["402 Payment required", "no-credit", "Add credit"],
  ["403 Your team has used all available credits", "no-credit", "Add credit"],
  [`OpenAI API error (429): {"message":"${GEMINI_QUOTA}","code":"insufficient_quota"}`, "no-credit", "Add credit"],
  ["You have hit your ChatGPT usage limit (plus plan). Try again in ~93 min.", "usage-limit", "reset"],
  [`{"code":429,"message":"${GEMINI_QUOTA} Please retry in 9s.","quotaId":"RequestsPerDay"}`, "usage-limit", "reset"],
  [`{"code":429,"message":"${GEMINI_QUOTA} Please retry in 9s.","quotaId":"PerMinute"}`, "rate-limit", "(in 9 s)"],
  ["Throttling error: Too many tokens, please wait before trying again.", "rate-limit", "later"],
  ["400 prompt is too long: 200,401 tokens > 200,000 maximum", "full-context", "larger context"],
  ["Validation error: Input is too long for requested model.", "full-context", "larger context"],
  ['404 {"type":"not_found_error","message":"model: claude-1"}', "unknown-model", "--list-models"],
  ["Validation error: The provided model identifier is invalid.", "unknown-model", "--list-models"],
  ['{"type":"overloaded_error","message":"Overloaded"}', "unavailable", "provider is back"],
  ["400 Unsupported parameter: temperature", "unavailable", "unlikely to help"],
])("names the cause of %s", (errorMessage, kind, advice) => {
  const { failure } = diagnose(fauxAssistantMessage("", { stopReason: "error", errorMessage }));
  expect(failure).toMatchObject({ kind, hint: expect.stringContaining(advice) });
});

it.each([
  [{ status: 429, error: { message: "Too many requests.", code: "insufficient_quota" } }, "no-credit"],
  [{ status: 429, error: "You have reached your usage limit." }, "usage-limit"],
  [{ status: 404, error: "Error 500: no such model." }, "unknown-model"],
])("does not retry %j", async (reply, kind) => {
  const { run, requests } = await subagent([reply], { api: "openai-responses" });
  await expect(run()).rejects.toMatchObject({ kind });
  expect(requests).toHaveLength(1);
});

describe("Retry-After", () => {
  const limited = (headers: object) => ({ status: 429, headers });

  it.each([
    ["openai-completions", () => ({ "retry-after": "40" }), /waiting 40 s/],
    ["anthropic-messages", () => ({ "retry-after-ms": "30000", "retry-after": "50" }), /waiting 30 s/],
    ["openai-responses", () => ({ "retry-after": new Date(Date.now() + 59_000).toUTCString() }), /waiting [3-5]\d s/],
  ])("sets a wait that is shown and can be interrupted, on %s", async (api, headers, shown) => {
    const { run, requests } = await subagent(() => limited(headers()), { api });
    const stop = new AbortController();
    const onRetry = (cause: string) => setTimeout(() => stop.abort(new Error(cause)), 50);
    await expect(run({ signal: stop.signal, onRetry })).rejects.toThrow(shown);
    expect(requests).toHaveLength(1);
  });

  it("is not silence, also when pi is set to retry inside a request", async () => {
    const pi = { retry: { enabled: false, provider: { maxRetries: 1 } } };
    const { run, retries } = await subagent([DONE, limited({ "retry-after-ms": "2500" }), DONE], { pi });
    await run();
    expect((await run({ limits: { silenceSeconds: 2 } })).call).toBeDefined();
    expect(retries).toEqual([expect.stringContaining("waiting 3 s")]);
  });

  it("stops the turn when it is longer than pi allows, naming the time", async () => {
    const { run, requests } = await subagent([limited({ "retry-after": "7200" })]);
    await expect(run()).rejects.toMatchObject({
      kind: "rate-limit",
      hint: expect.stringMatching(/until \d{4}-\d\d-\d\d \d\d:\d\d:\d\d \(in 120 min\)/),
    });
    expect(requests).toHaveLength(1);

    const strict = await subagent([limited({ "retry-after": "30" })], {
      pi: { retry: { provider: { maxRetryDelayMs: 9 } } },
    });
    await expect(strict.run()).rejects.toThrow("(in 30 s)");
  });
});

it("retries a rate limit that mentions billing, and an overloaded provider", async () => {
  const replies = [{ status: 429, error: "Rate limit reached. Upgrade under billing." }, { status: 529 }, DONE];
  const { run, retries } = await subagent(replies, { api: "anthropic-messages" });
  expect((await run()).call).toBeDefined();
  expect(retries).toEqual([expect.stringContaining("billing"), expect.stringContaining("529")]);
});

it("retries as often as pi's settings say, unless providerRetries is set", async () => {
  const { run, requests } = await subagent([{ status: 500 }], { pi: { retry: { maxRetries: 5, baseDelayMs: 1 } } });
  await expect(run()).rejects.toMatchObject({ kind: "unavailable" });
  expect(requests).toHaveLength(6);
  await expect(run({ limits: { providerRetries: 1 } })).rejects.toMatchObject({ kind: "unavailable" });
  expect(requests).toHaveLength(8);
});

it("gives up on a request after pi's timeout", async () => {
  const pi = { retry: { enabled: false, provider: { timeoutMs: 50 } } };
  const { run } = await subagent(() => new Promise(() => {}), { pi });
  await expect(run()).rejects.toThrow(/timed out/i);
});
