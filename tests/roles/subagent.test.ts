import { describe, expect, it } from "vitest";
import { loadCard } from "../../roles/card.ts";
import { servedModel } from "../../roles/models.ts";
import { readText } from "../support/folders.ts";
import { write } from "../support/gaps.ts";
import { DONE, handoff, subagent } from "../support/subagent.ts";

const APIS = ["openai-completions", "anthropic-messages", "openai-responses"] as const;
const read = (path: string) => ["read", { path }];

describe("a reply that is cut off", () => {
  const cut = { text: "Half a thought", calls: [write("half.ts", "half"), handoff("done")], finish: "length" };

  it.each(APIS)("is dropped with its calls, and asked for again, on %s", async (api) => {
    const { run, root, requests, refusals } = await subagent([cut, { calls: [read("a")] }, DONE], { api });
    expect((await run()).call).toEqual({ next: "continue" });
    expect([readText(root, "half.ts"), refusals]).toEqual([undefined, []]);
    expect(requests[1].prompt).toContain("cut off");
    expect(JSON.stringify(requests[1].body)).not.toContain("Half a thought");
  });

  it("stops the turn the second time, naming the limit that applied", async () => {
    const { run, requests } = await subagent([cut]);
    await expect(run({ limits: { outputTokens: 4000, requestsPerTurn: 1 } })).rejects.toMatchObject({
      kind: "cut-off",
      message: expect.stringMatching(/cut off twice at the limit "outputTokens" \(4000\)\. Raise limits.outputTokens/),
    });
    expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([4000, 4000]);
    await expect(run()).rejects.toThrow("its own output limit of 16384 tokens");
  });

  it("is put down to a context that has no room left", async () => {
    const { run, baseUrl } = await subagent([cut]);
    const model = await servedModel("test", { id: "a", baseUrl, apiKey: "-", contextWindow: 4096, callsTools: true });
    await expect(run({ model })).rejects.toMatchObject({ kind: "full-context" });
  });

  it("goes to the gates when the model has no tools", async () => {
    const { run, baseUrl, requests } = await subagent([{ text: "Half a", finish: "length" }]);
    const model = await servedModel("test", { id: "a", baseUrl, apiKey: "-", contextWindow: 8192, callsTools: false });
    expect(await run({ model, access: undefined, form: undefined })).toEqual({ text: "Half a" });
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([700]);
  });
});

describe("the output limit", () => {
  it("leaves a local model room to think, within the limit", async () => {
    const { run, baseUrl, requests } = await subagent([DONE]);
    const model = await servedModel("test", { id: "a", baseUrl, apiKey: "-", contextWindow: 16_384, callsTools: true });
    await run({ model });
    await run({ model, limits: { outputTokens: 3000 } });
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([8192, 3000]);
  });

  it("holds Anthropic's thinking budget too", async () => {
    const { run, requests } = await subagent([DONE], { api: "anthropic-messages", name: "test/scripted:high" });
    await run();
    await run({ limits: { outputTokens: 2048 } });
    expect(requests.map(({ body }) => [body.max_tokens, body.thinking.budget_tokens])).toEqual([
      [32_000, 16_384],
      [2048, 1024],
    ]);
  });
});

it("thinks at the role's level, or else the name's, or else that of pi's settings", async () => {
  const pi = { defaultThinkingLevel: "low", modelThinkingLevels: { "test/costly": "minimal" } };
  const { run, models, requests } = await subagent([DONE], { api: "openai-responses", pi });
  for (const name of [undefined, "test/other", "test/costly", "test/other:high"])
    await run({ model: await models(name) });
  await run({ model: await models("test/other:high"), card: loadCard("driver", { thinking: "medium" }) });
  expect(requests.map(({ body }) => body.reasoning.effort)).toEqual(["low", "low", "minimal", "high", "medium"]);
});

describe("requestsPerTurn", () => {
  const files = { "a.txt": "alpha", "b.txt": "beta" };

  it.each(APIS)("is announced before the last request, and what was read is kept, on %s", async (api) => {
    const replies = [
      { calls: [read("a.txt"), write("c.txt", "c")] },
      { calls: [read("b.txt")] },
      { calls: [["ls", {}]] },
    ];
    const { run, requests } = await subagent(replies, { api, files });
    expect((await run({ limits: { requestsPerTurn: 3 } })).lookups).toEqual([
      { call: "read a.txt", output: "alpha" },
      { call: "read b.txt", output: "beta" },
      { call: "ls .", output: "a.txt\nb.txt\nc.txt" },
    ]);
    expect(requests.map(({ prompt }) => prompt.includes('"requestsPerTurn" (3)'))).toEqual([false, false, true]);
  });

  it("gives no lookups for a turn that hands off in time, and counts no failed request", async () => {
    const { run } = await subagent([{ status: 500 }, { calls: [read("a.txt")] }, DONE], { files });
    expect(await run({ limits: { requestsPerTurn: 2 } })).toEqual({ text: "", call: { next: "continue" } });
  });

  it("is announced in the prompt when it is 1", async () => {
    const { run, requests } = await subagent([{ calls: [write("c.txt", "c")] }]);
    expect((await run({ limits: { requestsPerTurn: 1 } })).lookups).toEqual([]);
    expect(requests.map(({ prompt }) => prompt)).toEqual([expect.stringContaining('"requestsPerTurn" (1)')]);
  });

  it("keeps the latest 40,000 characters", async () => {
    const large = Object.fromEntries(["a", "b", "c"].map((name) => [name, `${name.repeat(99)}\n`.repeat(250)]));
    const { run } = await subagent([{ calls: ["a", "b", "c", "c"].map(read) }], { files: large });
    const { lookups } = await run({ limits: { requestsPerTurn: 1 } });
    expect(lookups.map(({ call }) => call)).toEqual(["read b", "read c"]);
    expect(lookups[1].output).toBe(large.c);
    expect(lookups.flatMap(Object.values).join("")).toHaveLength(40_000);
  });
});

it.each([
  ["another handoff", [{ calls: [handoff("blocked")] }], "blocked"],
  ["words", [{ text: "I cannot write that file." }], undefined],
  ["other work", [{ calls: [write("open.ts", "")] }, {}], undefined],
  ["nothing", [{}], "done"],
])("reads a handoff beside a failed call that is followed by %s", async (_, later, next) => {
  const { run } = await subagent([{ calls: [write("locked.ts", ""), handoff("done")] }, ...later]);
  expect((await run()).call?.next).toBe(next);
});
