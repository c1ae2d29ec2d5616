import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.ts";
import { folder, readText, writeFiles } from "../support/folders.ts";
import { CASES, withToolsOnly } from "../support/gaps.ts";
import { pair } from "../support/pair.ts";
import { startPi } from "../support/pi.ts";

it.each(["anthropic-messages", "openai-responses"])("solves a problem within the rules of %s", async (api) => {
  const script = ({ role, written }) => withToolsOnly(role, written, CASES);
  const session = await pair(script, { api, callsFirst: true, minCacheTokens: 256 });
  expect(await session.solve()).toMatchObject({ status: "solved", verified: true, requests: 6 });
  expect(session.model.refusals).toEqual([]);
  // The Navigator's first turn reads what the Driver's has left in the cache.
  const navigators = session.model.requests.filter(({ role }) => role === "Navigator");
  expect(navigators.map(({ usage }) => usage.cacheRead > 0)).toEqual([true, true, true]);
});

describe("the user's extensions", () => {
  const hooks = (log: string) => `import { appendFileSync } from "node:fs";
    export default (pi) => {
      pi.on("before_provider_headers", ({ headers }, ctx) => { headers["x-for"] = ctx.model.id; });
      pi.on("before_provider_request", ({ payload }) => ({ ...payload, user: "me" }));
      pi.on("after_provider_response", ({ status }) => appendFileSync("${log}", status + " "));
      pi.on("before_agent_start", () => ({ systemPrompt: "Not for roles." }));
      pi.on("tool_call", () => ({ block: true, reason: "Not for roles." }));
    };`;
  const ROUTER = `export default (pi) => pi.registerVirtualModel({
    provider: "router", id: "auto", name: "Auto", thinkingLevels: ["low", "high"],
    route: ({ reason, thinkingLevel }, ctx) =>
      ({ model: ctx.modelRegistry.find("test", reason === "retry" ? "scripted" : "other"), thinkingLevel }),
  });`;

  async function setUp() {
    let failures = 1;
    const session = await pair(() => (failures-- > 0 ? { status: 500 } : undefined), { api: "openai-responses" });
    const logs = folder();
    writeFiles(session.model.env.PI_CODING_AGENT_DIR, {
      "extensions/hooks.js": hooks(join(logs, "statuses")),
      "settings.json": JSON.stringify({ defaultProvider: "test", defaultModel: "scripted", retry: { baseDelayMs: 1 } }),
    });
    writeFiles(session.root, { ".pi/tdd-pair.yaml": "model: router/auto:high\nlimits: {requests: 3}" });
    function expectHooksAndRouting() {
      const { requests } = session.model;
      expect(requests.map(({ body }) => body.model)).toEqual(["other", "scripted", "other"]);
      for (const { role, body, headers } of requests) {
        expect([role, body.user, body.reasoning.effort, headers["x-for"]]).toEqual([
          expect.any(String),
          "me",
          "high",
          "auto",
        ]);
      }
      expect(readText(logs, "statuses")).toBe("500 200 200 ");
      expect(JSON.stringify(requests)).not.toContain("Not for roles");
    }
    return { ...session, expectHooksAndRouting };
  }

  it("route and see requests on the command line, and the project's are not run", async () => {
    const { root, model, problemFile, expectHooksAndRouting } = await setUp();
    writeFiles(model.env.PI_CODING_AGENT_DIR, { "extensions/router.js": ROUTER });
    writeFiles(root, { ".pi/extensions/own.js": "process.exit(9);" });
    expect((await cli(["solve", problemFile, "--json"], { cwd: root, env: model.env })).json.limit).toBe("requests");
    expectHooksAndRouting();
  });

  it("route and see requests inside pi, with the key that pi was given", async () => {
    const { root, model, problemFile, expectHooksAndRouting } = await setUp();
    const router = join(folder({ "router.js": ROUTER }), "router.js");
    const args = ["--no-session", "-e", router, "--model", "test/scripted", "--api-key", "given"];
    await startPi({ cwd: root, env: model.env, args }).say(`/tdd-pair "${problemFile}"`);
    expectHooksAndRouting();
    expect(model.requests[0].headers.authorization).toBe("Bearer given");
  });
});
