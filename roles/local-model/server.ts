// Runs llama.cpp's server on loopback for as long as this process lives.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { UserError } from "../../enforcer/errors.ts";
import type { ModelFile } from "./choose.ts";

const LOOPBACK = "127.0.0.1";
const CONTEXT_TOKENS = 16_384;
// Progress is reported after each batch of a prompt, and a connection that is silent for 5 minutes is dropped.
const BATCH_TOKENS = 256;
const START_LIMIT_SECONDS = 600;
const POLL_MS = 100;
const LOG_TAIL_CHARACTERS = 4000;

// A watcher in the server's own process group ends the group when our pipe to it closes. The kernel closes that
// pipe however we die, so this holds after SIGKILL too, when no exit handler runs.
const TETHERED_SERVER = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) 2>/dev/null & exec llama-server "$@" </dev/null';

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

function spawnServer(model: ModelFile, port: number, apiKey: string): ServerProcess {
  // Roles take turns, so one slot with the whole context serves them best.
  const args = ["--model", model.path, "--host", LOOPBACK, "--port", String(port), "--parallel", "1", "--jinja"];
  const child = spawn("/bin/sh", ["-c", TETHERED_SERVER, "sh", ...args], {
    detached: true,
    stdio: ["pipe", "ignore", "pipe"],
    // The key is not an argument, because other users can read those.
    env: {
      LLAMA_ARG_CTX_SIZE: String(CONTEXT_TOKENS),
      LLAMA_ARG_BATCH: String(BATCH_TOKENS),
      ...process.env,
      LLAMA_API_KEY: apiKey,
    },
  });
  let log = "";
  let failure: string | undefined;
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    log = (log + text).slice(-LOG_TAIL_CHARACTERS);
  });
  const closed = once(child, "close").then(([code, signal]) => {
    const firstError = log.split("\n").find((line) => /error/i.test(line));
    failure = firstError?.trim() ?? `it ended with ${signal ?? `exit code ${code}`}`;
  });
  return {
    failure: () => failure,
    async stop(): Promise<void> {
      child.stdin.destroy();
      await closed;
    },
  };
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
        `llama-server could not load ${path}: ${failure}.`,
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
  throw new UserError("llama-server did not describe its model.", "Update llama.cpp.");
}

export async function serve(model: ModelFile, signal: AbortSignal): Promise<LocalModel> {
  const port = await freePort();
  const origin = `http://${LOOPBACK}:${port}`;
  const apiKey = randomBytes(24).toString("hex");
  const server = spawnServer(model, port, apiKey);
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
