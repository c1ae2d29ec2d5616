// Runs llama.cpp's server on loopback for as long as this process lives.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { UserError } from "../../enforcer/errors.ts";
import { untrusted } from "../../enforcer/process/executor.ts";
import type { ModelFile } from "./choose.ts";
import type { Program } from "./programs.ts";

const LOOPBACK = "127.0.0.1";
const CONTEXT_TOKENS = 16_384;
// Progress is reported after each batch of a prompt, and a connection that is silent for 5 minutes is dropped.
const BATCH_TOKENS = 256;
const START_LIMIT_SECONDS = 600;
const POLL_MS = 100;
const propertiesSchema = z.object({
  default_generation_settings: z.object({ n_ctx: z.int().positive() }),
  chat_template_caps: z.object({ supports_tools: z.boolean(), supports_tool_calls: z.boolean() }).partial().optional(),
});

export interface LocalModel {
  id: string;
  /** The root of an OpenAI-compatible API, ending in /v1. */
  baseUrl: string;
  apiKey: string;
  contextWindow: number;
  callsTools: boolean;
  stop(): Promise<void>;
}

interface ServerProcess {
  /** Why it ended, once it has. */
  failure(): string | undefined;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function spawnServer(program: Program, model: ModelFile, port: number, apiKey: string): ServerProcess {
  // Roles take turns, so one slot with the whole context serves them best.
  const args = ["--model", model.path, "--host", LOOPBACK, "--port", String(port), "--parallel", "1", "--jinja"];
  const { LLAMA_ARG_CTX_SIZE = String(CONTEXT_TOKENS), LLAMA_ARG_BATCH = String(BATCH_TOKENS) } = process.env;
  // The key is not an argument, because other users can read those.
  const env = { LLAMA_ARG_CTX_SIZE, LLAMA_ARG_BATCH, LLAMA_API_KEY: apiKey };
  // This executor ends the server with us, even after a SIGKILL.
  const child = untrusted.spawn({ file: program.file, args: [...program.args, ...args], env });
  let failure: string | undefined;
  const ended = child.exited.then(({ stderr, exitCode }) => {
    const firstError = stderr.split("\n").find((line) => /error/i.test(line));
    failure = firstError?.trim() ?? (exitCode === undefined ? "it was killed" : `it ended with exit code ${exitCode}`);
  });
  return { failure: () => failure, stop: () => child.stop().then(() => ended) };
}

async function isHealthy(origin: string, signal: AbortSignal): Promise<boolean> {
  try {
    const response = await fetch(`${origin}/health`, { signal });
    await response.body?.cancel();
    return response.ok;
  } catch {
    return false;
  }
}

async function waitUntilHealthy(
  server: ServerProcess,
  origin: string,
  path: string,
  signal: AbortSignal,
): Promise<void> {
  const limit = AbortSignal.timeout(START_LIMIT_SECONDS * 1000);
  while (!(await isHealthy(origin, AbortSignal.any([signal, limit])))) {
    signal.throwIfAborted();
    const failure = limit.aborted ? `not ready after ${START_LIMIT_SECONDS} s` : server.failure();
    if (failure) {
      throw new UserError(
        `llama.cpp could not load ${path}: ${failure}.`,
        "Update llama.cpp, free some memory, or replace the file if it is damaged.",
      );
    }
    await sleep(POLL_MS);
  }
}

async function readProperties(
  origin: string,
  apiKey: string,
  signal: AbortSignal,
): Promise<z.infer<typeof propertiesSchema>> {
  const response = await fetch(`${origin}/props`, { headers: { authorization: `Bearer ${apiKey}` }, signal });
  const properties = propertiesSchema.safeParse(await response.json().catch(() => undefined));
  if (properties.success) return properties.data;
  throw new UserError("llama.cpp's server did not describe its model.", "Update llama.cpp.");
}

export async function serve(program: Program, model: ModelFile, signal: AbortSignal): Promise<LocalModel> {
  const port = await freePort();
  const origin = `http://${LOOPBACK}:${port}`;
  const apiKey = randomBytes(24).toString("hex");
  const server = spawnServer(program, model, port, apiKey);
  try {
    await waitUntilHealthy(server, origin, model.path, signal);
    const properties = await readProperties(origin, apiKey, signal);
    const template = properties.chat_template_caps;
    return {
      id: model.id,
      baseUrl: `${origin}/v1`,
      apiKey,
      contextWindow: properties.default_generation_settings.n_ctx,
      callsTools: Boolean(template?.supports_tools && template.supports_tool_calls),
      stop: server.stop,
    };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
