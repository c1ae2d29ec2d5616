// A scripted model behind an OpenAI-compatible endpoint on loopback. Everything that talks to it is real.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { folder } from "./folders.ts";

export interface Reply {
  text?: string;
  calls?: [name: string, args: object][];
  /** An HTTP error in place of a reply. */
  status?: number;
  error?: string;
  /** Ends the connection half-way, or keeps it open and says nothing. */
  stream?: "cut" | "silent";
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
}

interface Message {
  role: string;
  content?: string | { text?: string }[];
}

interface Body {
  messages: Message[];
  tools?: { function: { name: string } }[];
}

export function textOf(content: Message["content"]): string {
  return typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
}

function readRequest({ messages, tools = [] }: Body): Request {
  const system = textOf(messages[0]?.content);
  const sinceReply = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
  return {
    role: /You are the (\w+)/.exec(system)?.[1],
    system,
    prompt: textOf(messages.findLast(({ role }) => role === "user")?.content),
    toolResults: sinceReply.map(({ content }) => textOf(content)),
    tools: tools.map((tool) => tool.function.name),
    messages,
  };
}

export async function serveScript(answer: (request: Request) => Reply | Promise<Reply>) {
  const requests: Request[] = [];
  const server = createServer(async (incoming, response) => {
    const request = readRequest((await json(incoming)) as Body);
    const id = requests.push(request);
    const reply = await answer(request);
    if (reply.status) {
      response.writeHead(reply.status).end(JSON.stringify({ error: { message: reply.error ?? "scripted failure" } }));
      return;
    }
    const send = (choice: object, more = {}) =>
      response.write(`data: ${JSON.stringify({ choices: [choice], ...more })}\n\n`);
    const toolCalls = reply.calls?.map(([name, args], index) => ({
      index,
      id: `call-${id}-${index}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    response.writeHead(200, { "content-type": "text/event-stream" });
    send({ index: 0, delta: { role: "assistant", content: reply.text, tool_calls: toolCalls } });
    if (reply.stream === "cut") response.socket?.end();
    if (reply.stream) return;
    const usage = { prompt_tokens: 100, completion_tokens: 10 };
    send({ index: 0, delta: {}, finish_reason: toolCalls ? "tool_calls" : "stop" }, { usage });
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as { port: number }).port}/v1`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { requests, baseUrl, close };
}

/** pi's configuration files for the models `test/scripted` (the default), `test/other` and `test/costly`. */
export function piConfiguration(baseUrl: string) {
  const costly = { id: "costly", cost: { input: 10_000, output: 0, cacheRead: 0, cacheWrite: 0 } };
  const provider = {
    baseUrl,
    api: "openai-completions",
    apiKey: "none",
    models: [{ id: "scripted" }, { id: "other" }, costly],
  };
  return {
    "models.json": JSON.stringify({ providers: { test: provider } }),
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
export async function scriptedModel(answer: (request: Request) => Reply | Promise<Reply>) {
  const model = await serveScript(answer);
  onTestFinished(model.close);
  return { ...model, env: bareEnvironment(folder(piConfiguration(model.baseUrl))) };
}
