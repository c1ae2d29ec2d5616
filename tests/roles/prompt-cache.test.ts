import { expect, it } from "vitest";
import { loadCard } from "../../roles/card.ts";
import { placeBreakpoints } from "../../roles/prompt-cache.ts";
import { piConfiguration } from "../support/scripted-model.ts";
import { DONE, subagent } from "../support/subagent.ts";

const context = "The statement. ".repeat(300);
const cardOf = (role) => loadCard(role, { tools: ["read", "write"], prompt: `${role} `.repeat(200) });
const breakpoints = ({ body }) => JSON.stringify(body).match(/"cache_control"/g)?.length ?? 0;
const LOOK = { calls: [["ls", {}]] };

/** pi's models.json with these fields changed in the provider. */
const provider = (api, changes) => (baseUrl) => {
  const { test } = JSON.parse(piConfiguration(baseUrl, api)["models.json"]).providers;
  return { "models.json": JSON.stringify({ providers: { test: { ...test, ...changes } } }) };
};

it.each(["anthropic-messages", "openai-responses"])(
  "serves both roles, and more to the same role, on %s",
  async (api) => {
    const { run, requests, usages } = await subagent([DONE], { api });
    for (const [turn, role] of ["driver", "navigator", "driver"].entries()) {
      await run({ context, card: cardOf(role), prompt: `Turn ${turn}. ${"files ".repeat(300)}` });
    }
    const [first, otherRole, sameRole] = usages;
    expect(first.cacheRead).toBe(0);
    expect(otherRole.cacheRead).toBeGreaterThan(context.length / 4);
    expect(sameRole.cacheRead).toBeGreaterThan(otherRole.cacheRead + 200);
    expect(sameRole.cacheWrite).toBe(0);
    expect(requests[0].system).toBe(`${context}\n\n${cardOf("driver").prompt}`);
  },
);

it("sends one cache key for a session, with or without a context", async () => {
  const { run, requests } = await subagent([DONE], { api: "openai-responses" });
  await run({ context, cacheKey: "größe ".repeat(20) });
  await run({ cacheKey: "größe ".repeat(20) });
  await run({ cacheKey: `${"größe ".repeat(20)}2` });
  const [one, same, other] = requests.map(({ body, headers }) => [body.prompt_cache_key, headers["session-id"]]);
  expect(one).toEqual([expect.any(String), one[0]]);
  expect(same).toEqual(one);
  expect(other).not.toEqual(one);
});

it("writes nothing to the cache for a one-off, until its turn goes on", async () => {
  const { run, requests, usages } = await subagent([LOOK, LOOK, DONE], { api: "anthropic-messages" });
  await run({ prompt: context });
  expect(requests.map(breakpoints)).toEqual([0, 3, 3]);
  expect([usages[0].cacheWrite, usages[2].cacheRead]).toEqual([0, usages[1].cacheWrite]);
});

it("stays within four breakpoints when a login adds a system block", async () => {
  const api = "anthropic-messages";
  const { run, requests } = await subagent([LOOK, DONE], {
    api,
    agentFiles: provider(api, { apiKey: "sk-ant-oat-x" }),
  });
  await run({ context });
  expect(requests.map(breakpoints)).toEqual([2, 3]);
  expect(requests[1].body.system.map((block) => "cache_control" in block)).toEqual([false, true, true]);
});

it("keeps the system prompt in one message for chat completions, in parts only where those are cached", async () => {
  const plain = await subagent([DONE]);
  await plain.run({ context });
  expect(plain.requests[0].messages.map(({ content }) => typeof content)[0]).toBe("string");

  const compat = { cacheControlFormat: "anthropic" };
  const { run, requests } = await subagent([DONE], { agentFiles: provider(undefined, { compat }) });
  await run({ context });
  expect(requests[0].messages.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(requests[0].messages[0].content[0]).toEqual({
    type: "text",
    text: context,
    cache_control: { type: "ephemeral" },
  });
  expect(breakpoints(requests[0])).toBe(2);
});

it("follows the context with a cache point for Bedrock", () => {
  const point = { cachePoint: { type: "default" } };
  const body = {
    system: [{ text: "Shared\n\nCard" }, point],
    messages: [{ role: "user", content: [{ text: "Go" }, point] }],
  };
  expect(placeBreakpoints(body, "Shared")).toEqual({
    system: [{ text: "Shared" }, point, { text: "\n\nCard" }, point],
    messages: [{ role: "user", content: [{ text: "Go" }] }],
  });
});
