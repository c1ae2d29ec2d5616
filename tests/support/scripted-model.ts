// A scripted model behind a provider's API on loopback. Everything that talks to it is real.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { RoleModel } from "../../roles/models.ts";
import { anthropicMessages } from "./apis/anthropic-messages.ts";
import { type Api, type ApiOptions, textOf } from "./apis/api.ts";
import { openaiCompletions } from "./apis/openai-completions.ts";
import { openaiResponses } from "./apis/openai-responses.ts";
import { folder } from "./folders.ts";

export { textOf };

const APIS = {
  "openai-completions": openaiCompletions,
  "anthropic-messages": anthropicMessages,
  "openai-responses": openaiResponses,
};

export interface ServerOptions extends ApiOptions {
  api?: keyof typeof APIS;
  host?: string;
}

export interface Reply {
  text?: string;
  calls?: [name: string, args: object][];
  /** The reply has reached the output limit. */
  finish?: "length";
  /** An HTTP error in place of a reply. */
  status?: number;
  /** The error's message, or the whole error. */
  error?: string | object;
  headers?: Record<string, string>;
  /** Ends the connection half-way, or keeps it open and says nothing. */
  stream?: "cut" | "silent";
}

/** In tokens. `input` is what was neither read from the cache nor written to it. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface Request {
  role: string | undefined;
  system: string;
  /** The text of the last message from the user. */
  prompt: string;
  /** The results of the tool calls in the model's last reply. */
  toolResults: string[];
  tools: string[];
  messages: Message[];
  /** As it was sent. */
  body: Record<string, unknown>;
  headers: IncomingHttpHeaders;
  /** Set once the request is answered. */
  usage?: Usage;
}

export interface Message {
  role: string;
  content?: string | { text?: string }[];
}

function readRequest(api: Api, body: never, headers: IncomingHttpHeaders): Request {
  const { messages, tools } = api.read(body);
  const system = textOf(messages[0]?.content);
  const sinceReply = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return {
    role: /You are the (\w+)/.exec(system)?.[1],
    system,
    prompt: textOf(messages.findLast(({ role }) => role === "user")?.content),
    toolResults: sinceReply.filter(({ role }) => role === "tool").map(({ content }) => textOf(content)),
    tools,
    messages,
    body,
    headers,
  };
}

/** `refusals` are the faults of the requests that broke the API's rules. The script never sees those. */
export async function serveScript(answer: (request: Request) => Reply | Promise<Reply>, options: ServerOptions = {}) {
  const { api: name = "openai-completions", host = "127.0.0.1" } = options;
  const api: Api = APIS[name](options);
  const requests: Request[] = [];
  const refusals: string[] = [];
  const server = createServer(async (incoming, response) => {
    function fail({ status = 400, headers, error = "scripted failure" }: Reply): void {
      response.writeHead(status, headers);
      response.end(JSON.stringify({ error: typeof error === "string" ? { message: error } : error }));
    }
    const body = (await json(incoming)) as never;
    const fault = api.fault(body);
    if (fault) {
      refusals.push(fault);
      return fail({ error: { type: "invalid_request_error", message: fault } });
    }
    const request = readRequest(api, body, incoming.headers);
    const id = requests.push(request);
    const reply = await answer(request);
    if (reply.status) return fail(reply);
    request.usage = api.count(body, reply);
    const events = api.events(body, reply, request.usage, id);
    response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers });
    for (const event of reply.stream ? events.slice(0, -2) : events) {
      response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    if (reply.stream === "cut") response.socket?.end();
    if (!reply.stream) response.end(name === "openai-completions" ? "data: [DONE]\n\n" : "");
  });
  await once(server.listen(0, host), "listening");
  // Anthropic's client adds the version itself.
  const baseUrl = `http://${host}:${(server.address() as { port: number }).port}${name === "anthropic-messages" ? "" : "/v1"}`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { requests, refusals, baseUrl, close };
}

/** pi's configuration files for the models `test/scripted` (the default), `test/other` and `test/costly`. */
export function piConfiguration(baseUrl: string, api: ServerOptions["api"] = "openai-completions") {
  // The hosted APIs get thinking models, whose rules are the stricter.
  const traits = api === "openai-completions" ? {} : { reasoning: true, maxTokens: 64_000, contextWindow: 200_000 };
  const costly = { id: "costly", cost: { input: 10_000, output: 0, cacheRead: 0, cacheWrite: 0 } };
  const models = [{ id: "scripted" }, { id: "other" }, costly].map((model) => ({ ...model, ...traits }));
  return {
    "models.json": JSON.stringify({ providers: { test: { baseUrl, api, apiKey: "none", models } } }),
    "settings.json": JSON.stringify({ defaultProvider: "test", defaultModel: "scripted" }),
  };
}

/** An environment with none of the developer's keys or models. */
export function bareEnvironment(agentFolder = folder()) {
  const { PATH, XDG_STATE_HOME, GIT_CONFIG_GLOBAL, NODE_COMPILE_CACHE, PYTEST_DISABLE_PLUGIN_AUTOLOAD } = process.env;
  return {
    PATH,
    NODE_COMPILE_CACHE,
    PYTEST_DISABLE_PLUGIN_AUTOLOAD,
    XDG_STATE_HOME,
    GIT_CONFIG_GLOBAL,
    HOME: folder(),
    PI_CODING_AGENT_DIR: agentFolder,
    PI_OFFLINE: "1",
    TDD_PAIR_LEETCODE_URL: "none",
  };
}

/** Serves a script until the test ends. `env` makes it the model of a child pi or tdd-pair. */
export async function scriptedModel(answer: (request: Request) => Reply | Promise<Reply>, options: ServerOptions = {}) {
  const model = await serveScript(answer, options);
  onTestFinished(model.close);
  return { ...model, env: bareEnvironment(folder(piConfiguration(model.baseUrl, options.api))) };
}

/** `test/scripted` of the configuration in `agentFolder`, for use in this process. */
export async function configuredModel(agentFolder: string): Promise<RoleModel> {
  const { ModelRuntime } = await import("@earendil-works/pi-coding-agent");
  const paths = { authPath: join(agentFolder, "auth.json"), modelsPath: join(agentFolder, "models.json") };
  const runtime = await ModelRuntime.create(paths);
  return { model: runtime.getModel("test", "scripted") as RoleModel["model"], runtime, callsTools: true };
}
