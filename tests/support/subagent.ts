import { onTestFinished, vi } from "vitest";
import { loadSettings } from "../../orchestrator/engine/settings.ts";
import { loadCard } from "../../roles/card.ts";
import { openModels } from "../../roles/open-models.ts";
import { HANDOFF_FORMS } from "../../roles/replies/reply.ts";
import { type Assignment, type RequestUsage, runSubagent } from "../../roles/subagent.ts";
import { folder, readText, writeFiles } from "./folders.ts";
import { piConfiguration, type Reply, type Request, type ServerOptions, scriptedModel } from "./scripted-model.ts";

export const handoff = (next = "continue"): [string, object] => ["handoff", { next }];
export const DONE: Reply = { calls: [handoff()] };

interface Options extends ServerOptions {
  /** Added to pi's settings.json. */
  pi?: object;
  /** Further files in pi's folder. */
  agentFiles?(baseUrl: string): Record<string, string>;
  files?: Record<string, string>;
  name?: string;
}

/** Single turns of a Driver, with a model found through pi's configuration. The last of `replies` is repeated. */
export async function subagent(replies: Reply[] | ((request: Request) => Reply), options: Options = {}) {
  let count = 0;
  const script = Array.isArray(replies) ? () => replies[Math.min(count++, replies.length - 1)] : replies;
  const server = await scriptedModel(script, options);
  const agentFolder = server.env.PI_CODING_AGENT_DIR;
  const settings = { ...JSON.parse(piConfiguration("")["settings.json"]), retry: { baseDelayMs: 1 }, ...options.pi };
  writeFiles(agentFolder, { "settings.json": JSON.stringify(settings), ...options.agentFiles?.(server.baseUrl) });
  vi.stubEnv("PI_CODING_AGENT_DIR", agentFolder);
  const root = folder(options.files);
  const { signal } = new AbortController();
  const { models, close } = await openModels(root, { name: options.name, signal, onProgress() {} });
  onTestFinished(close);
  const retries: string[] = [];
  const usages: RequestUsage[] = [];

  async function run({ limits, ...changes }: Partial<Omit<Assignment, "limits">> & { limits?: object } = {}) {
    return runSubagent({
      root,
      card: loadCard("driver", { tools: ["read", "ls", "write"] }),
      model: await models(),
      cacheKey: "one session",
      prompt: "Write a test.",
      form: HANDOFF_FORMS.driver,
      signal,
      access: {
        mayRead: () => true,
        checkWrite([path]) {
          if (path === "locked.ts") throw new Error("It is locked.");
        },
        read: async (path) => readText(root, path),
        write: async (path, content) => writeFiles(root, { [path]: content }),
        runTests: async () => "",
      },
      limits: { ...loadSettings(root).limits, ...limits },
      isFinal: ({ call }) => call !== undefined,
      onRequest: (usage) => usages.push(usage),
      onRetry: (cause) => retries.push(cause),
      ...changes,
    });
  }
  return { ...server, root, models, run, retries, usages };
}
