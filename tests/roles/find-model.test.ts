import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { isFlatRate, modelName } from "../../roles/models.ts";
import { DONE, subagent } from "../support/subagent.ts";

describe("a default model that is not available", () => {
  it.each([
    [{ defaultProvider: "test", defaultModel: "gone" }, "test/gone is not available: pi does not list it"],
    [{ defaultProvider: "llama.cpp", defaultModel: "small" }, "no key or login for llama.cpp"],
    [{ defaultProvider: undefined, defaultModel: "gone" }, "gone is not available"],
  ])("is not replaced: %j", async (pi, cause) => {
    vi.stubEnv("LLAMA_BASE_URL", undefined);
    await expect(subagent([DONE], { pi })).rejects.toThrow(cause);
  });

  it("is not replaced when pi's settings cannot be read", async () => {
    await expect(subagent([DONE], { agentFiles: () => ({ "settings.json": "{" }) })).rejects.toThrow("settings.json");
  });

  it("does not stand in the way of a named one", async () => {
    const { models } = await subagent([DONE], { pi: { defaultModel: "gone" }, name: "test/other" });
    expect(modelName(await models())).toBe("test/other");
  });
});

it("finds the models of pi's llama.cpp provider", async () => {
  const listing = JSON.stringify({ data: [{ id: "small", status: { value: "loaded" } }] });
  const router = createServer((_, response) => response.end(listing));
  await once(router.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void router.close());
  vi.stubEnv("LLAMA_BASE_URL", `http://127.0.0.1:${router.address().port}`);

  const { models } = await subagent([DONE], { pi: { defaultProvider: "llama.cpp", defaultModel: "small" } });
  expect(modelName(await models())).toBe("llama.cpp/small");
  await expect(models("llama.cpp/large")).rejects.toThrow("does not know");
});

it("resolves a name as pi does, to a gateway's copy where only that has a key", async () => {
  vi.stubEnv("OPENAI_API_KEY", undefined);
  const agentFiles = (baseUrl: string) => {
    const test = { baseUrl, api: "openai-completions", apiKey: "none", models: [{ id: "openai/gpt-5" }] };
    return { "models.json": JSON.stringify({ providers: { test } }) };
  };
  const { models } = await subagent([DONE], { agentFiles, name: "test/openai/gpt-5" });
  expect((await models("openai/gpt-5")).model.provider).toBe("test");
});

describe("a subscription", () => {
  const login = (expires: number) => ({ type: "oauth", access: "token", refresh: "token", expires });
  const plan = (expires: number) => (baseUrl: string) => ({
    "auth.json": JSON.stringify({ plan: login(expires), anthropic: login(Date.now() + 864e5) }),
    "extensions/plan.js": `export default (pi) => pi.registerProvider("plan", {
      baseUrl: "${baseUrl}", api: "openai-completions",
      models: [{ id: "flat", name: "flat", input: ["text"], contextWindow: 99999, maxTokens: 9999,
        cost: { input: 10000, output: 0, cacheRead: 0, cacheWrite: 0 } }],
      oauth: { name: "Plan", isSubscription: true, login() {}, getApiKey: ({ access }) => access,
        refreshToken() { throw new Error("invalid_grant"); } },
    });`,
  });

  it("costs nothing, unless its provider bills by the token all the same", async () => {
    const { run, models, usages } = await subagent([DONE], { agentFiles: plan(Date.now() + 864e5) });
    for (const name of ["plan/flat", "test/costly"]) await run({ model: await models(name) });
    expect(usages.map(({ cost, totalTokens }) => [cost.total, totalTokens])).toEqual([
      [0, 110],
      [1, 110],
    ]);
    const model = await models();
    expect([model.runtime.isUsingSubscription("anthropic"), isFlatRate(model, "anthropic")]).toEqual([true, false]);
  });

  it("whose login has expired says so, with no retry", async () => {
    const { run, retries } = await subagent([DONE], { agentFiles: plan(1), name: "plan/flat" });
    await expect(run()).rejects.toMatchObject({ kind: "refused-key", hint: expect.stringContaining("sign in again") });
    expect(retries).toEqual([]);
  });
});
